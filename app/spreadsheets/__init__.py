"""Scenario files as people save them, read and written without a database.

`files` turns bytes into sheets of cells, `layout` finds what the columns hold, and `parsing`
turns the rows into scenarios or faults. `writing` goes the other way.
"""
