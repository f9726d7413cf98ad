"""Rule ids, and finding them in text. Pure functions; one grammar serves the whole product."""
