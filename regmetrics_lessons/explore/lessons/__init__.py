"""The explorers of each lesson."""
# ruff: noqa: F403

from .lesson_00 import *
from .lesson_01 import *
from .lesson_02 import *
from .lesson_03 import *
from .lesson_04 import *
from .lesson_05 import *
from .lesson_06 import *
from .lesson_07 import *
from .lesson_08 import *
from .lesson_09 import *
from .lesson_10 import *
from .lesson_11 import *
from .lesson_12 import *
from .lesson_13 import *
from .lesson_14 import *
