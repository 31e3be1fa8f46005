"""The phrases of abilities, events, tasks and doctrines, as the editor takes them apart.

forms.py     a condition or an effect as a form with its blanks filled in
choices.py   the forms that are offered, and what may fill each blank
mentions.py  where a draft's phrases name its units, places, pieces, tasks and events
"""
