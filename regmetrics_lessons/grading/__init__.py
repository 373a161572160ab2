"""Make assignments and grade a class. docs/grading.md is the teacher's guide.

`batch` is the `grade` command. It finds the files (`submissions`), marks them
(`marking`), and adds them to the `record`, along with the teacher's edits to the `gradebook`.
The `final_marks` are worked out from the record, and the `results_folder` is written from those.

This subpackage holds the seed and never runs a student's code. That is done in `execution`.
"""
