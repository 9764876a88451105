"""The graded report and the trainer's page, with the range view and Ask why that they share."""
