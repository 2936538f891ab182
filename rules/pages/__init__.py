"""What a journal page can do: the dice and checks in its words, and tables, shops and treasure."""
