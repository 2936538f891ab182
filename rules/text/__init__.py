"""Reading and writing text: names, sentences, JSON and spreadsheets."""
