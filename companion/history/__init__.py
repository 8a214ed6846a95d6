"""Looking back: past plays, records, exports, and whether the dice are fair."""
