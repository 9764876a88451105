"""`felted table`: a person plays whole games against bots in the browser, or watches them."""
