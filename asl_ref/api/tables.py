"""The methods of `Library` for tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from asl_ref.api.base import LibraryBase

if TYPE_CHECKING:
    pass


class TableMethods(LibraryBase):
    """Work out tables."""
