"""Moved to `asl_ref.importers.reports`."""

from asl_ref.importers.reports import Changes, ImportReport, Status, plain_report

__all__ = ["Changes", "ImportReport", "Status", "plain_report"]
