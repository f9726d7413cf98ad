"""From a PDF to pages of placed text and drawings, and from its figures to pictures."""
