"""What calamine does not tell of a workbook: how large its sheets are before they are loaded, and what is hidden."""
