"""Make assignments and grade a class. docs/grading.md is the teacher's guide.

The grader (`batch`, `marking`, `workers`) holds the seed and never runs a student's code.
That runs in `runner`, a separate program, inside the walls that `confinement` puts up.
"""
