-- A database as the first release wrote it, with a fight in progress. Never edit or regenerate it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE channels (
	table_id BIGINT NOT NULL, 
	id BIGINT NOT NULL, 
	encounter TEXT, 
	encounters_ended INTEGER NOT NULL, 
	seed TEXT NOT NULL, 
	turn BIGINT NOT NULL, 
	steps BIGINT NOT NULL, 
	last_step BIGINT NOT NULL, 
	undo_step BIGINT, 
	board_step BIGINT, 
	board_message BIGINT, 
	CONSTRAINT pk_channels PRIMARY KEY (table_id, id), 
	CONSTRAINT fk_channels_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "channels" VALUES(800000000000000001,800000000000000001,'{"format":1,"encounter":{"deck":{"cards":[[1,"♣"],[2,"♣"],[3,"♣"],[4,"♣"],[5,"♣"],[6,"♣"],[8,"♣"],[9,"♣"],[10,"♣"],[11,"♣"],[12,"♣"],[13,"♣"],[1,"♦"],[2,"♦"],[3,"♦"],[4,"♦"],[5,"♦"],[6,"♦"],[7,"♦"],[8,"♦"],[9,"♦"],[10,"♦"],[11,"♦"],[13,"♦"],[1,"♠"],[2,"♠"],[3,"♠"],[4,"♠"],[5,"♠"],[6,"♠"],[7,"♠"],[8,"♠"],[9,"♠"],[10,"♠"],[12,"♠"],[13,"♠"],[1,"♥"],[2,"♥"],[3,"♥"],[4,"♥"],[5,"♥"],[6,"♥"],[7,"♥"],[8,"♥"],[9,"♥"],[10,"♥"],[11,"♥"],[12,"♥"],[0,"red"],[0,"black"]],"drawn":4},"gm":900000000000000001,"round":1,"seats":[{"id":1,"characters":[1],"card":[13,"♥"],"tucked":[[7,"♣"]],"has_acted":true},{"id":2,"characters":[2],"card":[12,"♦"],"has_spare_move":true,"has_queens_choice":true},{"id":3,"foe":{"name":"Orcs","agility":8,"members":[[13,13],[4,13],[13,13]]},"card":[11,"♠"],"has_spare_move":true},{"id":4,"foe":{"name":"Ogre"},"is_surprised":true}],"seats_made":4,"acting":2,"has_begun":true,"tallies":{"1":[7,0,0,0,0,0],"2":[0,2,0,0,0,0]}}}',0,'0123456789abcdef',1000000000000000007,11,1000000000000000014,1000000000000000014,1000000000000000014,1000000000000000015);
CREATE TABLE characters (
	table_id BIGINT NOT NULL, 
	id INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	class_name TEXT NOT NULL, 
	level INTEGER NOT NULL, 
	agility INTEGER NOT NULL, 
	luck INTEGER, 
	base_luck INTEGER, 
	luck_die INTEGER, 
	hero_points INTEGER NOT NULL, 
	benched BOOLEAN NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT pk_characters PRIMARY KEY (table_id, id), 
	CONSTRAINT fk_characters_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(800000000000000001,1,900000000000000002,'Mira','thief',3,15,16,16,7,4,0,'{"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[13,16],"HP":[9,9]}}');
INSERT INTO "characters" VALUES(800000000000000001,2,900000000000000003,'Pïp','halfling',2,10,8,10,NULL,4,0,'{"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[6]},"qualities":[],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[6,6]}}');
INSERT INTO "characters" VALUES(800000000000000001,3,900000000000000003,'Tom','',1,10,NULL,NULL,NULL,4,1,'{"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[6]},"qualities":[],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[6,6]}}');
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	table_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	interaction_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	events TEXT NOT NULL, 
	tags TEXT NOT NULL, 
	is_shown BOOLEAN NOT NULL, 
	snapshot TEXT, 
	CONSTRAINT pk_journal PRIMARY KEY (id), 
	CONSTRAINT fk_journal_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT uq_journal_interaction_id UNIQUE (interaction_id)
);
INSERT INTO "journal" VALUES(1,800000000000000001,800000000000000001,1000000000000000000,900000000000000001,1800000000,'[{"text":"New table: Boogie Knights + DCC. /help explains it.","is_about_table":true},{"text":"User1 is now the GM.","players":[900000000000000001],"is_about_table":true}]',' u900000000000000001 ',1,NULL);
INSERT INTO "journal" VALUES(2,800000000000000001,800000000000000001,1000000000000000001,900000000000000001,1800000000,'[{"text":"House rule hero-points: 3 → 4."},{"text":"House rule funnel-luck: off → on."}]','  ',1,NULL);
INSERT INTO "journal" VALUES(3,800000000000000001,800000000000000001,1000000000000000002,900000000000000002,1800000000,'[{"text":"Added Mira: level 3 thief, Agility 15, Luck 9, HP 9/9, Kung-Fu d6, Brains d6, Cool d12+d4, 4 hero points.","characters":[1],"players":[900000000000000002]}]',' c1 u900000000000000002 ',1,'{"format":1,"encounter":null,"encounters_ended":0,"characters":[[null,{"id":1,"player":900000000000000002,"name":"Mira","class_name":"thief","level":3,"agility":15,"luck":9,"base_luck":9,"luck_die":7,"hero_points":4,"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[16,16],"HP":[9,9]}}]],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(4,800000000000000001,800000000000000001,1000000000000000003,900000000000000003,1800000000,'[{"text":"Added Pïp: level 2 halfling, Agility 10, Luck 10, Kung-Fu d6, Brains d6, Cool d6, 4 hero points.","characters":[2],"players":[900000000000000003]}]',' c2 u900000000000000003 ',1,'{"format":1,"encounter":null,"encounters_ended":0,"characters":[[null,{"id":2,"player":900000000000000003,"name":"Pïp","class_name":"halfling","level":2,"luck":10,"base_luck":10,"hero_points":4}]],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(5,800000000000000001,800000000000000001,1000000000000000004,900000000000000003,1800000000,'[{"text":"Added Tom: level 1, Agility 10, Luck not set, Kung-Fu d6, Brains d6, Cool d6, 4 hero points.","characters":[3],"players":[900000000000000003]}]',' c3 u900000000000000003 ',1,'{"format":1,"encounter":null,"encounters_ended":0,"characters":[[null,{"id":3,"player":900000000000000003,"name":"Tom","hero_points":4,"benched":true}]],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(6,800000000000000001,800000000000000001,1000000000000000005,900000000000000001,1800000000,'[{"text":"Round 1 is dealt."},{"text":"Surprised, and sitting this round out: Ogre."},{"text":"Mira drew K♥ and 7♣: Luck 9 → 16","characters":[1],"players":[900000000000000002],"how":"dealt","luck":7}]',' c1 p1 u900000000000000002 ',1,'{"format":1,"encounter":null,"encounters_ended":0,"characters":[[{"id":1,"player":900000000000000002,"name":"Mira","class_name":"thief","level":3,"agility":15,"luck":9,"base_luck":9,"luck_die":7,"hero_points":4,"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[16,16],"HP":[9,9]}},{"id":1,"player":900000000000000002,"name":"Mira","class_name":"thief","level":3,"agility":15,"luck":16,"base_luck":16,"luck_die":7,"hero_points":4,"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[16,16],"HP":[9,9]}}]],"roll":null,"used_chance":true}');
INSERT INTO "journal" VALUES(7,800000000000000001,800000000000000001,1000000000000000007,900000000000000002,1800000000,'[{"text":"Mira acted and picked Pïp. “stabs”","characters":[1,2],"players":[900000000000000002,900000000000000003]}]',' c1 c2 u900000000000000002 u900000000000000003 ',1,'{"format":1,"encounter":{"deck":{"cards":[[1,"♣"],[2,"♣"],[3,"♣"],[4,"♣"],[5,"♣"],[6,"♣"],[8,"♣"],[9,"♣"],[10,"♣"],[11,"♣"],[12,"♣"],[13,"♣"],[1,"♦"],[2,"♦"],[3,"♦"],[4,"♦"],[5,"♦"],[6,"♦"],[7,"♦"],[8,"♦"],[9,"♦"],[10,"♦"],[11,"♦"],[13,"♦"],[1,"♠"],[2,"♠"],[3,"♠"],[4,"♠"],[5,"♠"],[6,"♠"],[7,"♠"],[8,"♠"],[9,"♠"],[10,"♠"],[12,"♠"],[13,"♠"],[1,"♥"],[2,"♥"],[3,"♥"],[4,"♥"],[5,"♥"],[6,"♥"],[7,"♥"],[8,"♥"],[9,"♥"],[10,"♥"],[11,"♥"],[12,"♥"],[0,"red"],[0,"black"]],"drawn":4},"gm":900000000000000001,"round":1,"seats":[{"id":1,"characters":[1],"card":[13,"♥"],"tucked":[[7,"♣"]]},{"id":2,"characters":[2],"card":[12,"♦"],"has_spare_move":true,"has_queens_choice":true},{"id":3,"foe":{"name":"Orcs","agility":8,"members":[[13,13],[13,13],[13,13]]},"card":[11,"♠"],"has_spare_move":true},{"id":4,"foe":{"name":"Ogre"},"is_surprised":true}],"seats_made":4,"acting":1,"tallies":{"1":[7,0,0,0,0,0]}},"encounters_ended":0,"characters":[],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(8,800000000000000001,800000000000000001,1000000000000000009,900000000000000001,1800000000,'[{"text":"Orcs #2 took 9 damage: badly hurt."}]','  ',1,'{"format":1,"encounter":{"deck":{"cards":[[1,"♣"],[2,"♣"],[3,"♣"],[4,"♣"],[5,"♣"],[6,"♣"],[8,"♣"],[9,"♣"],[10,"♣"],[11,"♣"],[12,"♣"],[13,"♣"],[1,"♦"],[2,"♦"],[3,"♦"],[4,"♦"],[5,"♦"],[6,"♦"],[7,"♦"],[8,"♦"],[9,"♦"],[10,"♦"],[11,"♦"],[13,"♦"],[1,"♠"],[2,"♠"],[3,"♠"],[4,"♠"],[5,"♠"],[6,"♠"],[7,"♠"],[8,"♠"],[9,"♠"],[10,"♠"],[12,"♠"],[13,"♠"],[1,"♥"],[2,"♥"],[3,"♥"],[4,"♥"],[5,"♥"],[6,"♥"],[7,"♥"],[8,"♥"],[9,"♥"],[10,"♥"],[11,"♥"],[12,"♥"],[0,"red"],[0,"black"]],"drawn":4},"gm":900000000000000001,"round":1,"seats":[{"id":1,"characters":[1],"card":[13,"♥"],"tucked":[[7,"♣"]],"has_acted":true},{"id":2,"characters":[2],"card":[12,"♦"],"has_spare_move":true,"has_queens_choice":true},{"id":3,"foe":{"name":"Orcs","agility":8,"members":[[13,13],[13,13],[13,13]]},"card":[11,"♠"],"has_spare_move":true},{"id":4,"foe":{"name":"Ogre"},"is_surprised":true}],"seats_made":4,"acting":2,"has_begun":true,"tallies":{"1":[7,0,0,0,0,0]}},"encounters_ended":0,"characters":[],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(9,800000000000000001,800000000000000001,1000000000000000011,900000000000000002,1800000000,'[{"text":"Mira took 3 damage: Cool 16 → 13/16.","characters":[1],"players":[900000000000000002]}]',' c1 u900000000000000002 ',1,'{"format":1,"encounter":{"deck":{"cards":[[1,"♣"],[2,"♣"],[3,"♣"],[4,"♣"],[5,"♣"],[6,"♣"],[8,"♣"],[9,"♣"],[10,"♣"],[11,"♣"],[12,"♣"],[13,"♣"],[1,"♦"],[2,"♦"],[3,"♦"],[4,"♦"],[5,"♦"],[6,"♦"],[7,"♦"],[8,"♦"],[9,"♦"],[10,"♦"],[11,"♦"],[13,"♦"],[1,"♠"],[2,"♠"],[3,"♠"],[4,"♠"],[5,"♠"],[6,"♠"],[7,"♠"],[8,"♠"],[9,"♠"],[10,"♠"],[12,"♠"],[13,"♠"],[1,"♥"],[2,"♥"],[3,"♥"],[4,"♥"],[5,"♥"],[6,"♥"],[7,"♥"],[8,"♥"],[9,"♥"],[10,"♥"],[11,"♥"],[12,"♥"],[0,"red"],[0,"black"]],"drawn":4},"gm":900000000000000001,"round":1,"seats":[{"id":1,"characters":[1],"card":[13,"♥"],"tucked":[[7,"♣"]],"has_acted":true},{"id":2,"characters":[2],"card":[12,"♦"],"has_spare_move":true,"has_queens_choice":true},{"id":3,"foe":{"name":"Orcs","agility":8,"members":[[13,13],[4,13],[13,13]]},"card":[11,"♠"],"has_spare_move":true},{"id":4,"foe":{"name":"Ogre"},"is_surprised":true}],"seats_made":4,"acting":2,"has_begun":true,"tallies":{"1":[7,0,0,0,0,0]}},"encounters_ended":0,"characters":[[{"id":1,"player":900000000000000002,"name":"Mira","class_name":"thief","level":3,"agility":15,"luck":16,"base_luck":16,"luck_die":7,"hero_points":4,"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[16,16],"HP":[9,9]}},{"id":1,"player":900000000000000002,"name":"Mira","class_name":"thief","level":3,"agility":15,"luck":16,"base_luck":16,"luck_die":7,"hero_points":4,"abilities":{"Kung-Fu":[6],"Brains":[6],"Cool":[12,4]},"qualities":[["Rodeo Clown",[4]]],"tracks":{"Kung-Fu":[6,6],"Brains":[6,6],"Cool":[13,16],"HP":[9,9]}}]],"roll":null,"used_chance":false}');
INSERT INTO "journal" VALUES(10,800000000000000001,800000000000000001,1000000000000000013,900000000000000003,1800000000,'[{"text":"Pïp rolled 1d20 (11) + 1 = 12 vs 15: failure by 3.","characters":[2],"players":[900000000000000003]}]',' c2 u900000000000000003 ',1,NULL);
INSERT INTO "journal" VALUES(11,800000000000000001,800000000000000001,1000000000000000014,900000000000000003,1800000000,'[{"text":"Pïp burned 2 Luck: +4. Luck 10 → 8/10","characters":[2],"players":[900000000000000003],"how":"spent","luck":-2}]',' c2 p2 u900000000000000003 ',1,'{"format":1,"encounter":{"deck":{"cards":[[1,"♣"],[2,"♣"],[3,"♣"],[4,"♣"],[5,"♣"],[6,"♣"],[8,"♣"],[9,"♣"],[10,"♣"],[11,"♣"],[12,"♣"],[13,"♣"],[1,"♦"],[2,"♦"],[3,"♦"],[4,"♦"],[5,"♦"],[6,"♦"],[7,"♦"],[8,"♦"],[9,"♦"],[10,"♦"],[11,"♦"],[13,"♦"],[1,"♠"],[2,"♠"],[3,"♠"],[4,"♠"],[5,"♠"],[6,"♠"],[7,"♠"],[8,"♠"],[9,"♠"],[10,"♠"],[12,"♠"],[13,"♠"],[1,"♥"],[2,"♥"],[3,"♥"],[4,"♥"],[5,"♥"],[6,"♥"],[7,"♥"],[8,"♥"],[9,"♥"],[10,"♥"],[11,"♥"],[12,"♥"],[0,"red"],[0,"black"]],"drawn":4},"gm":900000000000000001,"round":1,"seats":[{"id":1,"characters":[1],"card":[13,"♥"],"tucked":[[7,"♣"]],"has_acted":true},{"id":2,"characters":[2],"card":[12,"♦"],"has_spare_move":true,"has_queens_choice":true},{"id":3,"foe":{"name":"Orcs","agility":8,"members":[[13,13],[4,13],[13,13]]},"card":[11,"♠"],"has_spare_move":true},{"id":4,"foe":{"name":"Ogre"},"is_surprised":true}],"seats_made":4,"acting":2,"has_begun":true,"tallies":{"1":[7,0,0,0,0,0]}},"encounters_ended":0,"characters":[[{"id":2,"player":900000000000000003,"name":"Pïp","class_name":"halfling","level":2,"luck":10,"base_luck":10,"hero_points":4},{"id":2,"player":900000000000000003,"name":"Pïp","class_name":"halfling","level":2,"luck":8,"base_luck":10,"hero_points":4}]],"roll":null,"used_chance":false}');
CREATE TABLE pending (
	id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	table_id BIGINT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	CONSTRAINT pk_pending PRIMARY KEY (id, kind), 
	CONSTRAINT fk_pending_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "pending" VALUES(1000000000000000013,'roll',800000000000000001,700000000000000001,800000000000000001,900000000000000003,1800604800,'{"player":900000000000000003,"character":2,"throw":{"parts":[{"term":{"count":1,"sides":20},"kept":[11]},{"term":{"count":1},"kept":[]}]},"against":{"parts":[{"term":{"count":15},"kept":[]}]}}');
INSERT INTO "pending" VALUES(1000000000000000016,'question',800000000000000001,700000000000000001,800000000000000001,900000000000000001,1800604800,'{"text":"A fight is going on. Are these foes reinforcements, or a new fight?","answers":[{"label":"Reinforcements","arguments":{"intent":"reinforce","asked_in":[0,1]},"detail":"","instead":null,"is_grave":false},{"label":"New fight","arguments":{"intent":"new fight","asked_in":[0,1]},"detail":"","instead":null,"is_grave":true},{"label":"Cancel","arguments":{},"detail":"","instead":"commands.cancel","is_grave":false}],"fields":[],"command":"fights.deal","arguments":{"foes":"Wolf"}}');
CREATE TABLE registrations (
	application_id BIGINT NOT NULL, 
	guild_id BIGINT, 
	fingerprint TEXT NOT NULL, 
	CONSTRAINT pk_registrations PRIMARY KEY (application_id)
);
CREATE TABLE tables (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	house_rules TEXT NOT NULL, 
	gms TEXT NOT NULL, 
	characters_made INTEGER NOT NULL, 
	is_sample BOOLEAN NOT NULL, 
	guild_left_at BIGINT, 
	channel_deleted_at BIGINT, 
	CONSTRAINT pk_tables PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES(800000000000000001,700000000000000001,'both','{"auto_deal":false,"hero_points":4,"funnel_luck":true,"cards":"per character","pictures":true,"pings":true}','[900000000000000001]',3,0,NULL,NULL);
CREATE INDEX ix_tables_guild ON tables (guild_id);
CREATE INDEX ix_channels_id ON channels (id);
CREATE INDEX ix_characters_player ON characters (player_id);
CREATE INDEX ix_journal_table ON journal (table_id, id);
CREATE INDEX ix_journal_undoable ON journal (channel_id, id) WHERE snapshot IS NOT NULL;
CREATE INDEX ix_journal_unshown ON journal (channel_id) WHERE NOT is_shown;
CREATE INDEX ix_pending_table ON pending (table_id);
CREATE INDEX ix_pending_user ON pending (user_id, kind, id);
COMMIT;
