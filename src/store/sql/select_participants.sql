SELECT id, code, group_name, simulated FROM participants
