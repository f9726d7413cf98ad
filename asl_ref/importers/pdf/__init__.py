"""From a PDF to lines. All is measured from the pages: nothing is known of any one printing."""
