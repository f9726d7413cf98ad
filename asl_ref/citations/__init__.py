"""Rule ids, and finding them in text. Nothing here reads the library: it is given an outline.

ids        what an id looks like, and how ids are ordered
outline    the ids that a book has
scanner    finds the citations in a text: start here
bare       decides about a number without a letter, such as 7.21
sections   decides about an id without a dot, such as B7
context    reads the words around a number
cursor     the scanner's place, and ranges
patterns   the regular expressions, and the word lists of words.txt
"""
