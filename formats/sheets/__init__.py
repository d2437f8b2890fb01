"""Tables in CSV and spreadsheet files: entry lists and rounds."""
