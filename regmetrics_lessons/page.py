"""The look shared by notebook outputs and saved pages, in light and dark themes."""

from html import escape

# Every colour is the text colour or a see-through grey, so one sheet suits any theme.
STYLE = """<style>
.regmetrics { line-height: 1.5; }
.regmetrics table { border-collapse: collapse; margin: .5em 0; font-size: inherit;
  font-variant-numeric: tabular-nums; table-layout: auto; }
.regmetrics th, .regmetrics td { padding: .25em .7em; text-align: right; max-width: none;
  border-bottom: 1px solid #8885; }
.regmetrics table .text { text-align: left; }
.regmetrics svg { max-width: 100%; height: auto; }
</style>"""


def fragment(body: str) -> str:
    """Style HTML for a notebook. The two extra classes keep `$` from starting a formula."""
    return f'{STYLE}<div class="regmetrics tex2jax_ignore mathjax_ignore">{body}</div>'


def page(title: str, body: str) -> str:
    """Wrap HTML as a self-contained page that runs no script and fetches nothing."""
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{escape(title)}</title>
<style>:root {{ color-scheme: light dark; background: Canvas; color: CanvasText; }}
body {{ font-family: system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em; }}
</style></head>
<body><main><h1>{escape(title)}</h1>{fragment(body)}</main></body></html>
"""
