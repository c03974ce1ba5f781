"""A site of a few visitors, for tests that change one thing about it."""

import csv
import io

from staging import Staging

PAGE_VIEWS = [
    ["user_id", "url", "viewed_at", "title"],
    ["007", "/sport/final#score", "2026-06-01 10:00:00", 'The "final", live; 2–1'],
    ["7", "/life/café", "2026-06-01 11:00:00", "Café “Zoë”"],
    ["7", "/life/café", "2026-05-13 11:00:00", "Café “Zoë”"],
    ["#8", "/sport/final", "2026-06-01 12:00:00", ""],
    ["1234567890.1234567891", "/money/tax", "2026-06-01 13:00:00", "Tax at 20 €"],
    ["1234567890.1234567892", "/money/tax", "2026-06-01 14:00:00", ""],
    ["gone", "/money/tax", "2026-06-01 15:00:00", ""],
]
PROFILES = [["user_id", "gender", "birth_date"], ["007", "männlich", "1980-12-31"], ["7", "F", "2001-02-01"]]
PAGES = [["url", "content", "category"], ["/sport/final", "Two lines,\nthe second’s here", "Sport/Fußball"]]
TABLES = {
    "page_views": PAGE_VIEWS,
    "profiles": PROFILES,
    "pages": PAGES,
    "category_examples": [["category", "content"], ["Money", "Déjà vu: £5"]],
    "opt_outs": [["user_id"], ["gone"]],
}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **({"lineterminator": "\n"} | dialect)).writerows(rows)
    return text.getvalue()


def as_dicts(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def write_files(directory, content):
    """Replace the files in `directory`. `content` is rows, the bytes of one file, or {file name: bytes}."""
    directory.mkdir(parents=True, exist_ok=True)
    for file in directory.iterdir():
        file.unlink()
    data = as_csv(content).encode() if isinstance(content, list) else content
    for file_name, file_data in (data if isinstance(data, dict) else {"export (1).csv": data}).items():
        (directory / file_name).write_bytes(file_data)


class SmallSite(Staging):
    """Each input is a directory, so its files can change without a change of vars, which would force a full parse."""

    def __init__(self, directory):
        super().__init__(directory)
        self.settings = {name: self.input_directory / name for name in TABLES}

    @property
    def input_directory(self):
        return self.directory / "o'neil [2026]"

    def write(self, **inputs):
        """Replace the files of all inputs, as in `write_files`. An input that is not given gets its rows of TABLES."""
        for name, content in (TABLES | inputs).items():
            write_files(self.input_directory / name, content)
