"""`python -m regmetrics_lessons` is the `regmetrics` command."""

from regmetrics_lessons.cli import main

raise SystemExit(main())
