"""Workbooks, made from the least that each format needs."""

import io
import zipfile
from typing import NamedTuple

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ERROR = "#DIV/0!"


class Cell(NamedTuple):
    """One cell's XML in each format."""

    xlsx: str
    ods: str


class Hidden(list):
    """A hidden row."""


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx_of(sheets, shared="", hidden=(), settings=""):
    numbered = list(enumerate(sheets, 1))
    states = {title: "hidden" if title in hidden else "visible" for title in sheets}
    listed = "".join(
        f'<sheet name="{title}" sheetId="{n}" state="{states[title]}" r:id="r{n}"/>' for n, title in numbered
    )
    link = '<Relationship Id="r{}" Type="' + RELATIONS + '/{}" Target="{}"/>'
    links = "".join(link.format(n, "worksheet", f"worksheets/s{n}.xml") for n, _ in numbered)
    root = link.format(0, "officeDocument", "xl/workbook.xml")
    sheet = f"<worksheet {MAIN}><sheetData>{{}}</sheetData></worksheet>"
    book = f"<sheets>{listed}</sheets>{settings}"
    styles = "".join(f'<xf numFmtId="{n}"/>' for n in (0, 14, 46))  # plain, a date, a duration
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}">{book}</workbook>',
            "xl/styles.xml": f"<styleSheet {MAIN}><cellXfs>{styles}</cellXfs></styleSheet>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {MAIN}>{shared}</sst>",
            **{f"xl/worksheets/s{n}.xml": sheet.format(sheets[title]) for n, title in numbered},
        }
    )


def xlsx(book, hidden=(), settings=""):
    def cell(value):
        if isinstance(value, Cell):
            return value.xlsx
        if value == ERROR:
            return f'<c s="0" t="e"><f>1/0</f><v>{value}</v></c>'
        is_text = isinstance(value, str)
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if is_text else f"<c><v>{value}</v></c>"

    def row(cells):
        return f'<row hidden="{int(isinstance(cells, Hidden))}">{"".join(map(cell, cells))}</row>'

    return xlsx_of({title: "".join(map(row, rows)) for title, rows in book.items()}, "", hidden, settings)


def ods_of(sheets, hidden=()):
    kinds = ("office", "table", "text", "calcext", "style")
    spaces = " ".join(f'xmlns:{kind}="urn:oasis:names:tc:opendocument:xmlns:{kind}:1.0"' for kind in kinds)
    tables = "".join(
        f'<table:table table:name="{title}" table:style-name="s{title not in hidden:d}">{rows}</table:table>'
        for title, rows in sheets.items()
    )
    styles = "".join(
        f'<style:style style:name="s{n}" style:family="table">'
        f'<style:table-properties table:display="{shown}"/></style:style>'
        for n, shown in enumerate(("false", "true"))
    )
    body = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    body += f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
            "META-INF/manifest.xml": "<manifest/>",
            "meta.xml": "<generator>Excel</generator>",
        }
    )


def ods_cell(value, columns=1):
    if isinstance(value, Cell):
        return value.ods
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    kind += ' office:string-value="" calcext:value-type="error"' if value == ERROR else ""
    opening = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type={kind}>'
    return f"{opening}<text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, rows=1, is_hidden=False):
    """It ends as LibreOffice ends one, with empty cells to the edge."""
    edge = '<table:table-cell table:number-columns-repeated="16000"/>'
    hiding = ' table:visibility="collapse"' if is_hidden else ""
    return f'<table:table-row table:number-rows-repeated="{rows}"{hiding}>{cells}{edge}</table:table-row>'


def ods(book, hidden=()):
    """Each sheet ends as Excel ends one, with empty rows to the edge."""

    def row(cells):
        return ods_row("".join(map(ods_cell, cells)), is_hidden=isinstance(cells, Hidden))

    edge = ods_row("", 1_048_000)
    return ods_of({title: "".join(map(row, rows)) + edge for title, rows in book.items()}, hidden)
