"""From a user's files to entries: decode, cut into lines, and segment."""
