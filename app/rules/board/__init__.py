"""The board and the cards, for a match that is played on screen.

`plays` says where a card may go, `outcomes` what happens then, and `state` replays it.
"""
