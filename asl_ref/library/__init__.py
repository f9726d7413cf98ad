"""Entries and the books that hold them: read, linked, stored and cached.

The data      entries, books, links, linked, addresses, problems
The corpus    corpus reads a folder, and markdown one file of it
Linking       layers picks the text that shows, merging lays it over the corpus, and graph
              adds labels, reasons, clauses, terms and attachments
Caches        cache, database, compiler, and snapshot, which every reader goes through
Reading       lookup, trees, vocabulary, pdf_pages
Users' data   storage, manifest, transaction, replacing, recovery, pictures, sources, notes
Exports       backups, archive, export_files, entry_validation
Files         folders, atomic_files, store_python
"""
