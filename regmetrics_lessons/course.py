"""The lessons, in order."""

from typing import NamedTuple


class Lesson(NamedTuple):
    number: int
    slug: str
    title: str
    minutes: int

    @property
    def stem(self) -> str:
        """The file name, without its ending, in both notebooks/ and exercises/."""
        return f"{self.number:02}_{self.slug}"

    def __str__(self) -> str:
        return f"Lesson {self.number:02}: {self.title}"


LESSONS = [
    Lesson(0, "start_here", "Start here", 5),
    Lesson(1, "errors_and_mae", "Errors and MAE", 25),
    Lesson(2, "mse_and_rmse", "MSE and RMSE", 30),
    Lesson(3, "outliers", "Outliers, median and maximum error", 30),
    Lesson(4, "what_each_metric_rewards", "What each metric rewards", 35),
    Lesson(5, "baselines_and_r2", "Baselines and R²", 30),
    Lesson(6, "bias_and_explained_variance", "Bias and explained variance", 30),
    Lesson(7, "unseen_data", "Unseen data and adjusted R²", 35),
    Lesson(8, "rmsle", "RMSLE", 35),
    Lesson(9, "choosing_a_metric", "Choosing a metric", 30),
    Lesson(10, "percentages", "Percentages and scaled errors", 35),
    Lesson(11, "unequal_costs", "When misses cost unequally", 30),
    Lesson(12, "counts_and_skill", "Counts and skill scores", 35),
    Lesson(13, "what_one_number_hides", "What one number hides", 30),
    Lesson(14, "is_the_difference_real", "Is the difference real?", 30),
    Lesson(15, "capstone", "Capstone", 35),
]
