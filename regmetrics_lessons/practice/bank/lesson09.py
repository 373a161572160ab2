"""Choosing a metric."""

import regmetrics_lessons as rm
from regmetrics_lessons import mean_absolute_error as mae
from regmetrics_lessons import root_mean_squared_error as rmse
from regmetrics_lessons.practice import (
    ChoiceTask,
    ConstructTask,
    Mistake,
    NumberTask,
    Option,
    Rule,
)
from regmetrics_lessons.practice.bank.drawn import real
from regmetrics_lessons.practice.chance import (
    Draw,
    Values,
    pair,
)
from regmetrics_lessons.practice.mistakes import Formula


def steady_rival(draw: Draw) -> Values:
    return pair(draw.wholes(5, 100, 400, 5), draw.whole(4, 12) * draw.signs(5))


def best_by(metric: Formula) -> Formula:
    return lambda y_true, linear, tree, forest: min(
        metric(y_true, p) for p in (linear, tree, forest)
    )


TASKS = [
    ChoiceTask(
        name="late_fee",
        lesson=9,
        title="A cost for each minute",
        prompt="""
            A removals firm loses the same amount for every minute by which its estimate for a
            job is wrong, whether too long or too short. Which metric tracks its losses?
        """,
        options=[
            Option(
                "MAE.",
                "Every minute costs the same, so the total loss is MAE × the jobs × the cost of a "
                "minute.",
                right=True,
            ),
            Option(
                "RMSE.",
                "RMSE treats one miss of 60 minutes as worse than six misses of 10. To this firm "
                "they cost the same.",
            ),
            Option(
                "The mean error.",
                "Jobs that run long would cancel jobs that run short, yet both cost money.",
            ),
            Option(
                "The median absolute error.",
                "That ignores how large the worst misses are, and the firm pays for every minute "
                "of them.",
            ),
        ],
        hints=["If a miss doubles, what happens to its cost?"],
    ),
    ChoiceTask(
        name="shelf_fit",
        lesson=9,
        title="A hard limit",
        prompt="""
            A model predicts the width of an alcove from a photograph. The maker wants to know
            whether every one of 500 test predictions was within 5 mm. Which metric answers
            that?
        """,
        options=[
            Option(
                "The maximum error.",
                "If the worst miss is within 5 mm, they all are. A future miss could still be "
                "larger.",
                right=True,
            ),
            Option(
                "RMSE.",
                "Big misses count extra, but one miss of 20 mm among 499 perfect ones gives an "
                "RMSE below 1 mm.",
            ),
            Option("The median absolute error.", "That vouches for only half of the predictions."),
            Option("R².", "R² has no unit, so you cannot hold it against a limit in millimetres."),
        ],
        hints=["The question is about every prediction, and not the typical one."],
    ),
    ChoiceTask(
        name="shops_of_all_sizes",
        lesson=9,
        title="Kiosks and superstores",
        prompt="""
            You forecast weekly customers for shops that get anything from 200 to 200,000. Being
            out by a factor of two is equally bad for all of them. Which metric fits?
        """,
        options=[
            Option(
                "RMSLE.",
                "For values this far above 1 it measures ratios, so a kiosk counts as much as a "
                "superstore.",
                right=True,
            ),
            Option(
                "RMSE.",
                "A 1% miss at a superstore would outweigh a forecast five times too high at a "
                "kiosk.",
            ),
            Option("MAE.", "MAE counts customers, so the largest shops would decide it."),
            Option(
                "R².",
                "On the same rows R² ranks models just as RMSE does. Merely telling big shops "
                "from small ones would bring it near 1.",
            ),
        ],
        hints=["Is the cost of a miss set by a difference or by a ratio?"],
    ),
    NumberTask(
        name="best_typical_miss",
        lesson=9,
        title="Keep a promise to sellers",
        prompt="""
            An estate agent wants to advertise: “Half of our valuations are within so many
            dollars of the sale price.” Choose the metric that fits, and score all three models.
            What is the smallest figure that the agent could honestly claim for these houses?
        """,
        **real("house_predictions", y_true="actual", linear="linear", tree="tree", forest="forest"),
        decimals=1,
        right=best_by(rm.median_absolute_error),
        mistakes=[
            Mistake(
                "mae",
                best_by(mae),
                "That is the best MAE. A mean does not tell you where half of the misses lie.",
            ),
            Mistake(
                "rmse",
                best_by(rmse),
                "That is the best RMSE. It does not tell you where half of the misses lie.",
            ),
            Mistake(
                "not_the_best",
                lambda y_true, linear, forest: max(
                    rm.median_absolute_error(y_true, p) for p in (linear, forest)
                ),
                "The metric is right, but another model does better on it.",
            ),
        ],
        hints=[
            "Which metric has half of the misses below it?",
            "Score each model, and take the `min`.",
        ],
        solution="""
            medians = [np.median(np.abs(y_true - model)) for model in (linear, tree, forest)]
            best_typical_miss = min(medians)
        """,
        takeaway="The claim is true, and says nothing about the other half of the houses.",
    ),
    ConstructTask(
        name="depends_who_asks",
        lesson=9,
        title="Win and lose at once",
        prompt="""
            `y_pred` holds a rival's predictions. Make up your own, so that you beat the rival
            on MAE but the rival beats you on RMSE.
        """,
        draw=steady_rival,
        rules=[
            Rule(
                "mae",
                lambda y_true, y_pred, answer: mae(y_true, answer) < mae(y_true, y_pred),
                "You do not beat the rival on MAE. Your misses must add up to less than theirs.",
            ),
            Rule(
                "rmse",
                lambda y_true, y_pred, answer: rmse(y_true, answer) > rmse(y_true, y_pred),
                "You win on MAE, but you do not lose on RMSE. Gather your misses into fewer rows.",
            ),
        ],
        shows=[mae, rmse],
        hints=[
            "Look at `y_true - y_pred`: the rival is steady.",
            "Be perfect on four rows, and a little under the rival's total miss on the fifth.",
        ],
        solution="""
            size = np.mean(np.abs(y_true - y_pred))  # the rival's total miss is 5 * size
            depends_who_asks = y_true + np.array([0, 0, 0, 0, 4 * size])
        """,
        takeaway="Neither model is simply better. Choose the metric before you see the scores.",
    ),
    ChoiceTask(
        name="second_opinion",
        lesson=9,
        title="Which metric can disagree?",
        prompt="""
            Of three models scored on the same rows, the forest has the lowest RMSE. Which of
            these metrics could name a different winner?
        """,
        options=[
            Option(
                "MAE.",
                "MSE, RMSE and R² all come from the same sum of squares, so they always agree on "
                "the same rows. MAE is a real second opinion.",
                right=True,
            ),
            Option("MSE.", "MSE is RMSE squared, so it puts models in the same order."),
            Option(
                "R².",
                "On the same rows the baseline is the same, so the lowest RMSE has the highest R².",
            ),
            Option(
                "None of them.",
                "One of these does not square the errors, and so weighs a big miss differently.",
            ),
        ],
        hints=["Which of them could you work out from RMSE and `y_true` alone?"],
    ),
]
