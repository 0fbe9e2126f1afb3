"""A page's tables as CSV or LaTeX, and its charts as SVG."""

import csv
import io
import re

from datasette import Response

from morpholens.text.spreadsheet import as_text
from morpholens.web.formatting import heading, is_number, shown
from morpholens.web.visit import NotFound, Table, Visit

_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after the end of a row, these two would be read as its options
    "*": "{*}",
    "−": "$-$",
    "\n": " ",
}
_LATEX = str.maketrans(_ESCAPES)


def download(visit: Visit, file: str) -> Response:
    name, _, extension = file.rpartition(".")
    if extension == "svg" and name in visit.charts:
        from morpholens.web.charts import as_svg

        body, content_type = as_svg(visit.charts[name]), "image/svg+xml"
    elif extension == "csv" and name in visit.tables:
        body, content_type = as_csv(visit.tables[name]), "text/csv"
    elif extension == "tex" and name in visit.tables:
        body, content_type = as_latex(visit.tables[name]), "application/x-tex"
    else:
        raise NotFound("This page has no such table or chart.")
    safe_name = re.sub(r"[^A-Za-z0-9.-]", "_", file)
    headers = {"content-disposition": f'attachment; filename="{safe_name}"'}
    return Response(body, headers=headers, content_type=f"{content_type}; charset=utf-8")


def as_csv(table: Table) -> str:
    stream = io.StringIO()
    lines = [table.columns, *(row.values() for row in table.rows)]
    csv.writer(stream).writerows([as_text(shown(v) if isinstance(v, list) else v) for v in line] for line in lines)
    return stream.getvalue()


def as_latex(table: Table) -> str:
    if table.printed:
        parts = [_tabular("l" * len(lines[0]), lines, title) for title, lines in table.printed()]
    else:
        sides = "".join("r" if any(is_number(row[name]) for row in table.rows) else "l" for name in table.columns)
        body = [[shown(value, name) for name, value in row.items()] for row in table.rows]
        parts = [_tabular(sides or "l", [list(map(heading, table.columns)), *body])]
    return "% Needs \\usepackage{booktabs}\n" + "\n".join(parts)


def _tabular(sides: str, lines: list[list[str]], title: str = "") -> str:
    head, *body = (" & ".join(text.translate(_LATEX) for text in line) + r" \\" for line in lines)
    if title:
        head = rf"\multicolumn{{{len(sides)}}}{{l}}{{{title.translate(_LATEX)}}} \\" + f"\n{head}"
    rules = (rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}")
    return "\n".join(rules) + "\n"
