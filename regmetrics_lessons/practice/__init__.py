"""Questions for the lessons, and exercises that name your mistake."""

from regmetrics_lessons.practice.asking import ask

__all__ = ["ask"]
