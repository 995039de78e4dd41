"""What each record means, and how it is written: a row for each, which `table` lists."""
