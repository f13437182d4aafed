-- A row of each table, as format 1 has it. Every later kit must read these.
INSERT INTO course VALUES ('ab', 'https://lab.example/', '');
INSERT INTO people VALUES (1, '007', 'One', 'one@example.org', '{"section":"A"}', 'student', 0, 'token',
  '3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0');
INSERT INTO submissions VALUES (1, 1, 'iago', 1800000000000, '0123456789abcdef', '{"attack.c":"é"}');
INSERT INTO grades VALUES (1, 1, 'counts', 'missing file', 40, 100, '["brk"]', NULL);
INSERT INTO reports VALUES (1, '{"lab":"iago"}');
INSERT INTO traces VALUES (1, 'attack.jsonl', 0, x'0102');
INSERT INTO adjustments VALUES (1, 'iago', 'written', 4.5, 1, '');
INSERT INTO log VALUES (1, 1800000000000, 'the roster file', 1, NULL, 'Enrolled');
