"""Reading and writing files: the tournament folder, spreadsheets and TRF."""
