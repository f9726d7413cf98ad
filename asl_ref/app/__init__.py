"""`asl-ref app`: the static site on this computer, with a page that changes the library.

A request arrives in `server`, and must pass `guards`. Then one of two modules answers it:

- `live_site` gives a file of the site, which `site_version` renders when it is first asked for.
- `actions` reads or changes the library. An import runs in the background, as an `import_job`.

The scripts that the app adds to the site's pages are in `site/app/`. The JSON that they receive is
described by the typedefs there.
"""
