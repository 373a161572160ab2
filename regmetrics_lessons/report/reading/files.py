"""A file or a frame as a DataFrame, with rows numbered as a spreadsheet does."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.files.encoding import encoding_of

from ..options import Options
from .cells import as_text, marks_in
from .header import NumberedRow, distinct, find_header, first_rows, header_of
from .names import same_name

MAX_BYTES = 2 * 10**9  # a workbook counts at its unzipped size
SEPARATORS = "\t;,|"
OTHER_FORMATS = re.compile(
    r"\.(jsonl?|ndjson|ipynb|xml|html?|pdf|docx?|pkl|pickle|joblib|np[yz]|pt|feather|arrow|orc|avro"
    r"|h5|hdf5|nc|mat|rds|rdata|rda|sav|dta|sas7bdat|db|sqlite|zip|gz|bz2|xz|7z|numbers|png|jpe?g)"
)


@dataclass
class Source:
    name: str
    frame: pd.DataFrame
    separator: str | None = None
    has_header: bool = True
    notes: list[str] = field(default_factory=list)


def read_tables(options: Options) -> list[Source]:
    """The table of actual values, and the table of predictions if that is another."""
    first = read_source(options.source, options, options.sheet)
    return (
        [first]
        if options.predictions is None
        else [first, read_source(options.predictions, options)]
    )


def read_source(source: Any, options: Options, sheet: str | None = None) -> Source:
    if not isinstance(source, str | Path):
        return from_frame(source, "the DataFrame")
    path = Path(source).expanduser()
    if not path.is_file():
        raise Refusal(f"There is no file at {path}. Give the path of a CSV, Excel or Parquet file.")
    check_size(path, path.stat().st_size)
    content = path.read_bytes()
    if OTHER_FORMATS.fullmatch(path.suffix.lower()):
        raise wrong_format(path, f"a {path.suffix[1:].upper()} file")
    if re.match(rb'\s*(\[\s*)?\{\s*"', content):
        raise wrong_format(path, "a JSON file")
    if content.startswith(b"PAR1"):
        return from_parquet(path)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return from_workbook(path, options, sheet)
    encoding = encoding_of(content) or "latin-1"  # a wrong one garbles names, but never numbers
    if b"\0" in content and not encoding.startswith(("utf_16", "utf_32")):
        raise wrong_format(path, "a binary or damaged file (it holds NUL bytes)")
    return from_text(path.name, content, encoding, options)


def wrong_format(path: Path, kind: str) -> Refusal:
    return Refusal(
        f"{path.name} is {kind}, which the report does not read. Save it as CSV, Excel or Parquet, "
        "or pass a DataFrame to report() in Python."
    )


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            f"{path.name} holds {size / 1e9:.1f} GB, and the limit is {MAX_BYTES / 1e9:g} GB. "
            "Save only the columns to be scored, or pass arrays to scorecard() in Python."
        )


def from_frame(table: Any, name: str) -> Source:
    if not isinstance(table, pd.DataFrame | Mapping) and hasattr(table, "columns"):  # polars
        table = {column: table[column].to_numpy() for column in table.columns}
    try:
        frame = table.to_frame() if isinstance(table, pd.Series) else pd.DataFrame(table)
    except (ValueError, TypeError) as error:
        raise Refusal(f"Pass a path, a DataFrame or a dict of equal columns: {error}") from None
    names = [" ".join(map(as_text, c)) if isinstance(c, tuple) else c for c in frame.columns]
    levels = {  # an index of dates or series says which rows go together
        str(level or "index"): frame.index.get_level_values(at)
        for at, level in enumerate(frame.index.names)
        if level or isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex)
    }
    frame = frame.set_axis(distinct(names), axis=1).set_axis(frame.index.to_flat_index())
    return Source(name, frame.assign(**{k: v for k, v in levels.items() if k not in frame}))


def from_parquet(path: Path) -> Source:
    try:
        frame = pd.read_parquet(path)
    except ImportError:
        raise Refusal(f"To read {path.name}, pip install pyarrow, or save it as CSV.") from None
    except (ValueError, OSError) as error:
        raise Refusal(f"{path.name} cannot be opened ({error}). Save it again.") from None
    return from_frame(frame, path.name)


def from_text(name: str, content: bytes, encoding: str, options: Options) -> Source:
    def text() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), encoding, errors="backslashreplace")

    # Separator sniffers are misled by titles and decimal commas, so try each for a header.
    csv.field_size_limit(MAX_BYTES)
    samples = {
        each: first_rows(csv.reader(text(), delimiter=each, skipinitialspace=True))
        for each in SEPARATORS
    }
    separator = max(SEPARATORS, key=lambda each: find_header(samples[each], options)[0])
    sample = samples[separator]
    start, header = header_of(name, sample, options)
    # pandas reads numbers quickly, but only where their decimal mark is beyond doubt.
    marks = set(marks_in(cell for number, cells in sample if number > start for cell in cells))
    infer = "," not in {*marks, options.decimal} and (
        separator == "," or "." in marks or options.decimal == "."
    )
    labels = [n for n in (options.on, *options.by) if n]
    ids = [at for at, cell in enumerate(header) if any(same_name(as_text(cell), n) for n in labels)]
    width = max(len(cells) for _, cells in sample) + 1
    body = parsed(
        name,
        text,
        sep=separator,
        skiprows=start,
        names=range(width),
        dtype=dict.fromkeys(ids if infer else range(width), object),
        na_values={at: [""] if at in ids else ["", "NaN", "nan"] for at in range(width)},
        keep_default_na=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    body.index += start + 1
    check_cells(name, body, len(header), separator, quoted=b'"' in content)
    return tidied(name, body, start, header, separator)


def parsed(name: str, text: Callable[[], io.TextIOWrapper], **how: Any) -> pd.DataFrame:
    """In pieces, which takes half the memory, unless they disagree about a column's type."""
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
            return pd.read_csv(text(), **how)
    except pd.errors.DtypeWarning:
        return pd.read_csv(text(), low_memory=False, **how)
    except pd.errors.ParserError as error:
        raise Refusal(
            f"{name} cannot be read ({str(error).strip()}). Look there for a stray quotation mark, "
            f"or for a value that holds {how['sep']!r} and needs them."
        ) from None


def check_cells(name: str, body: pd.DataFrame, width: int, separator: str, quoted: bool) -> None:
    """Refuse rows whose cells have shifted, and quotation marks that have swallowed rows."""
    if (shifted := body.iloc[:, width:].notna().any(axis=1)).any():
        row = shifted.idxmax()
        raise Refusal(
            f"{name}, row {row}: {body.loc[row].last_valid_index() + 1} cells under {width} column "
            f"names. Put quotation marks round any value that holds {separator!r}."
        )
    mark = re.escape(separator)
    whole_row = rf"\n(?=.*(?:^|\n|{mark})-?[\d.]+{mark})(?:[^\n{mark}]*{mark}){{{width - 1}}}"
    for _, cells in body.select_dtypes(exclude=["number", "bool"]).items() if quoted else ():
        cells = cells.astype(str)
        for row, cell in cells[cells.str.contains("\n", regex=False, na=False)].items():
            if re.search(whole_row, cell[:5000]):
                raise Refusal(f"{name}, row {row}: a stray quotation mark runs on into later rows.")


def from_workbook(path: Path, options: Options, sheet: str | None) -> Source:
    try:
        sparse = sparse_sheets(path) if zipfile.is_zipfile(path) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        wanted = [name for name in book.sheet_names if sheet is None or same_name(name, sheet)]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
            for name in wanted
            if name not in sparse
        }
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise Refusal(
            f"{path.name} cannot be opened as a workbook ({error}). "
            "Save it again as .xlsx or CSV, without a password."
        ) from None
    skipped = [
        f"Sheet {name!r} of {path.name} is not read, because a stray cell stretches it to "
        f"{sparse[name]}. To score it, delete that cell."
        for name in wanted
        if name in sparse
    ]
    samples = {name: sample for name, rows in sheets.items() if (sample := first_rows(rows))}
    name, has_both_names = likeliest_sheet(samples, options)
    if skipped and not has_both_names:
        raise Refusal(skipped[0])
    if name is None:
        raise Refusal(
            f"Choose a sheet of {path.name} that holds a table, with "
            f"{options.spelled('sheet', 'NAME')}. It has {listed(book.sheet_names)}."
        )
    title = path.name if len(book.sheet_names) == 1 else f"{path.name}, sheet {name}"
    start, header = header_of(title, samples[name], options)
    body = pd.DataFrame(sheets[name], dtype=object, index=range(1, len(sheets[name]) + 1))[start:]
    source = tidied(title, body.mask(body == "").infer_objects(), start, header)
    source.notes += skipped
    return source


def likeliest_sheet(
    samples: dict[str, list[NumberedRow]], options: Options
) -> tuple[str | None, bool]:
    """None on a tie. Then whether it names both the actual values and the predictions."""
    known = {n: min(find_header(rows, options)[0].known_names, 2) for n, rows in samples.items()}
    best = [name for name in known if known[name] == max(known.values())]
    return best[0] if len(best) == 1 else None, 2 in known.values()


def sparse_sheets(path: Path) -> dict[str, str]:
    """Sheets where a far cell would make calamine fill gigabytes with blanks, and their corners."""
    with zipfile.ZipFile(path) as archive:
        check_size(path, sum(member.file_size for member in archive.infolist()))
        index, links = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
        if not {index, links} <= set(members := archive.namelist()):
            return {}
        parts = {e.get("Id"): e.get("Target", "") for e in ElementTree.XML(archive.read(links))}
        found = {}
        for sheet in ElementTree.XML(archive.read(index)).iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            part = f"xl/{parts.get(link, '').removeprefix('/xl/')}"
            xml = archive.read(part) if part in members else b""
            if cells := re.findall(rb' r="([A-Z]+)(\d+)"[^>/]*>', xml):
                letters = max({column for column, _ in cells}, key=lambda c: (len(c), c))
                width = sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1]))
                if width * int(cells[-1][1]) > 3_000_000 + 20 * len(cells):
                    found[sheet.get("name", "")] = f"{letters.decode()}{int(cells[-1][1])}"
        return found


def tidied(
    name: str, body: pd.DataFrame, start: int, header: list[Any], separator: str | None = None
) -> Source:
    """Name the columns, and pass over empty rows and repeats of the header."""
    has_header = header[0] is not None
    names = distinct(header) if has_header else [str(at + 1) for at in range(len(header))]
    frame = body.iloc[:, : len(names)].set_axis(names, axis=1).dropna(how="all")
    titles = {column: as_text(cell).casefold() for column, cell in zip(names, header, strict=True)}
    repeats = frame
    for column in filter(titles.get, reversed(names)):
        if repeats[column].dtype.kind != "O":
            continue
        cells = repeats[column].astype(str).str.strip("\ufeff ").str.casefold()
        repeats = repeats[cells == titles[column]]
    frame = frame if repeats is frame else frame.drop(repeats.index)
    if frame.empty:
        raise Refusal(f"{name} has column names but no rows under them.")
    notes = [f"The table in {name} starts at row {start}."] if start > 1 and has_header else []
    return Source(name, frame, separator, has_header, notes)
