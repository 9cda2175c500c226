title: Totals
