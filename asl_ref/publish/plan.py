"""The earlier names of `sitemap.py`."""

from asl_ref.publish.sitemap import Sitemap as Plan
from asl_ref.publish.sitemap import SitePage as Page

__all__ = ["Page", "Plan"]
