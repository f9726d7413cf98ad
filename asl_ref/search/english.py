"""What search knows of English. A game's own words are in its `vocabulary.md`."""

# The words that a question or a request opens with.
OPENING_WORDS = """am are can can't could did do does doesn't don't explain has have how if is isn't
    may might must should was were what what's when where which who whose why will would""".split()
# The words that sentences have, and lists of key words do not.
SENTENCE_WORDS = [
    *OPENING_WORDS,
    *"a an be been his i i'm it its me my our that the their they this we you your".split(),
]
# These count in a phrase, but a hit need not have them.
STOP_WORDS = [
    *SENTENCE_WORDS,
    *"""about actually allowed already also and any anyone as assume at but by considered e.g. etc
    ever example for from get had happen he her here him however i.e. in into itself just like many
    mean much need now of on onto opponent or please possible question rule say seem she situation
    so some someone states still such tell than thanks them themselves then there therefore these
    think those thus to true understand upon vs want way whether while wish with work
    yes""".split(),
]
# The last word of a caption that names its table's subject, as "Sniper Table" does.
TABLE_WORDS = ("table", "chart")
# In "it may fire, correct?" the last word only asks for a yes or a no. Elsewhere "correct" may be
# a word of the game.
TAG_QUESTION = r"\b(?:correct(?:ly)?|right|legal)(?= ?[?:])"
# Forms that the stemmer cannot trace to their word.
IRREGULAR_FORMS = {
    "began": "begin",
    "begun": "begin",
    "built": "build",
    "came": "come",
    "chose": "choose",
    "chosen": "choose",
    "died": "die",
    "drew": "draw",
    "drawn": "draw",
    "driven": "drive",
    "drove": "drive",
    "dug": "dig",
    "fell": "fall",
    "fought": "fight",
    "gave": "give",
    "given": "give",
    "got": "get",
    "held": "hold",
    "hid": "hide",
    "hidden": "hide",
    "kept": "keep",
    "laid": "lay",
    "lost": "lose",
    "made": "make",
    "men": "man",
    "paid": "pay",
    "ran": "run",
    "rode": "ride",
    "said": "say",
    "saw": "see",
    "seen": "see",
    "spent": "spend",
    "taken": "take",
    "threw": "throw",
    "thrown": "throw",
    "took": "take",
    "withdrawal": "withdraw",
    "withdrawals": "withdraw",
    "withdrawn": "withdraw",
    "withdrew": "withdraw",
}
