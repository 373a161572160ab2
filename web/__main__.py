"""`python run.py site --out DIR`"""

import argparse
import sys
from pathlib import Path

from regmetrics_lessons.display import InputError, set_up_console
from web.build import build

if __name__ == "__main__":
    set_up_console()
    parser = argparse.ArgumentParser("python run.py site", description="Build the web edition.")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new or empty folder, or an earlier build to bring up to date",
    )
    out = parser.parse_args().out
    try:
        build(out)
    except (InputError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    except KeyboardInterrupt:
        sys.exit("\nStopped. The site was not built.")
    print(f"The site is in {out}. To try it, run this and open http://localhost:8000:")
    print(f'    python -m http.server --bind localhost --directory "{out}"')
