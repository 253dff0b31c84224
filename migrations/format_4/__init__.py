"""The steps that turn stored JSON of formats 1 to 3 into format 4.

They work on plain JSON and import none of the bot's types, which will go on changing.
"""
