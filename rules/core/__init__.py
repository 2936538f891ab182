"""What every game is built on: the scene, commands, questions, dice, facts, and the loop that runs them."""
