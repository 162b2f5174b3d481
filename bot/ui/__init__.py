"""The Discord side: cards, buttons, options, delivery and the one error handler."""
