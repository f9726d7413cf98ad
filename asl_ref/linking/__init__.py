"""Write links into a writer's text, and change nothing else. The steps, in order:

    text_files   reads the file, so that it can be written back in the same encoding
    markup       turns its Markdown, HTML or BBCode into `prose`, with markdown, tags and syntax
    citations    finds the citations in that prose, and their places in the file
    writing      makes each a link to `base_url`; annotating adds its title instead
    linting      reports those that lead nowhere

`quoting` writes a citation or a quotation from nothing, for `cite`.
"""
