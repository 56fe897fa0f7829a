"""All writing of files, done so that nothing is lost."""

from .claims import Claim, Taken
from .outputs import Kind, Output, csv_kind, is_same_file, page_kind
from .saving import Saver, free_names, keep_copy, unsaved, unused
from .writing import expanded, present_content, write_atomically

__all__ = [
    "Claim",
    "Kind",
    "Output",
    "Saver",
    "Taken",
    "csv_kind",
    "expanded",
    "free_names",
    "is_same_file",
    "keep_copy",
    "page_kind",
    "present_content",
    "unsaved",
    "unused",
    "write_atomically",
]
