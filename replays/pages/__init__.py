"""Self-contained web pages, and the parts that they share: style, hand viewer and range grid."""
