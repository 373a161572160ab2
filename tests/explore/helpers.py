from regmetrics_lessons.explore.live import Live
from regmetrics_lessons.explore.scene import Scene


def live(explorer):
    return Live(explorer, Scene(explorer.draw, explorer.numbers(), explorer.alt))
