"""What the person who hosts the bot runs: the service, its upkeep, and the demo."""
