BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE channels (
	id INTEGER NOT NULL, 
	parent_id BIGINT, 
	gm_id BIGINT, 
	settings TEXT, 
	clock TEXT, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	moved INTEGER DEFAULT '0' NOT NULL, 
	undo_top INTEGER DEFAULT '0' NOT NULL, 
	undo_depth INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (id)
);
INSERT INTO "channels" VALUES(1456074443980800022,NULL,1456074443980800024,'{"format":1,"value":{"chain_rule":"2022","retries":"everyone","failure_cost":"margin","exploding":true}}','{"format":1,"value":{"turn":4,"since_rest":4,"since_latest_attempt":2,"latest_encounter":1456180140441600043,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":2,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[{"id":3,"label":"Potion","player":{"user_id":1456074443980800025,"name":"Wren"},"left":5,"gm_id":1456074443980800024}],"attempts":[{"origin":1456180140441600033,"player":{"user_id":1456074443980800026,"name":"Ibo"},"outcome":{"job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[70],"entered":false},"ends_on":3,"label":"gate","unit":"turns","gm_id":null,"reveal":true,"id":4,"spent":2,"stopped":true,"held_at":1456180140441600033,"failed_by_gm":false,"passed_over":false},{"origin":1456180140441600040,"player":{"user_id":1456074443980800025,"name":"Wren"},"outcome":{"job":{"skill":"Remove Traps","chance":20,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[57],"entered":false},"ends_on":3,"label":"","unit":"turns","gm_id":1456074443980800024,"reveal":true,"id":5,"spent":2,"stopped":false,"held_at":1456180140441600043,"failed_by_gm":false,"passed_over":false}],"next_id":6}}',8,8,8,8);
INSERT INTO "channels" VALUES(1456180140441600046,1456074443980800022,NULL,NULL,'{"format":1,"value":{"turn":3,"since_rest":3,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[],"timers":[],"attempts":[],"next_id":1}}',1,1,1,1);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	sheet TEXT NOT NULL
);
INSERT INTO "characters" VALUES(1,1456074443980800026,1456074443980800019,'{"format":1,"value":{"name":"Ibo","scores":[{"name":"STR","full":9,"current":5},{"name":"DEX","full":9,"current":9}],"skills":[{"name":{"skill":"Gun Combat","speciality":"slug"},"level":2},{"name":{"skill":"Zero-G","speciality":""},"level":1}]}}');
INSERT INTO "characters" VALUES(2,1456074443980800025,1456074443980800019,'{"format":1,"value":{"name":"Wren","level":3}}');
CREATE TABLE interactions (
	id INTEGER NOT NULL, 
	CONSTRAINT pk_interactions PRIMARY KEY (id)
);
INSERT INTO "interactions" VALUES(1456074443980800027);
INSERT INTO "interactions" VALUES(1456074443980800031);
INSERT INTO "interactions" VALUES(1456074443980800033);
INSERT INTO "interactions" VALUES(1456074443980800035);
INSERT INTO "interactions" VALUES(1456074443980800037);
INSERT INTO "interactions" VALUES(1456074443980800039);
INSERT INTO "interactions" VALUES(1456180140441600000);
INSERT INTO "interactions" VALUES(1456180140441600002);
INSERT INTO "interactions" VALUES(1456180140441600004);
INSERT INTO "interactions" VALUES(1456180140441600006);
INSERT INTO "interactions" VALUES(1456180140441600008);
INSERT INTO "interactions" VALUES(1456180140441600010);
INSERT INTO "interactions" VALUES(1456180140441600013);
INSERT INTO "interactions" VALUES(1456180140441600016);
INSERT INTO "interactions" VALUES(1456180140441600018);
INSERT INTO "interactions" VALUES(1456180140441600021);
INSERT INTO "interactions" VALUES(1456180140441600023);
INSERT INTO "interactions" VALUES(1456180140441600025);
INSERT INTO "interactions" VALUES(1456180140441600027);
INSERT INTO "interactions" VALUES(1456180140441600029);
INSERT INTO "interactions" VALUES(1456180140441600033);
INSERT INTO "interactions" VALUES(1456180140441600036);
INSERT INTO "interactions" VALUES(1456180140441600038);
INSERT INTO "interactions" VALUES(1456180140441600040);
INSERT INTO "interactions" VALUES(1456180140441600043);
INSERT INTO "interactions" VALUES(1456180140441600048);
CREATE TABLE log (
	id INTEGER NOT NULL, 
	interaction_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	visibility TEXT NOT NULL, 
	user_id BIGINT, 
	gm_id BIGINT, 
	heading TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	thrown TEXT, 
	again TEXT, 
	follows BIGINT, 
	CONSTRAINT pk_log PRIMARY KEY (id)
);
INSERT INTO "log" VALUES(1,1456180140441600004,1456074443980800022,'chain','public',1456074443980800026,NULL,'Link 1 · Ibo · Gun Combat (slug) · Average 8+','Exceptional Success · Effect +6','Boon 6 5 ~~1~~ +1 DEX +2 Gun Combat = **14**
takes 2 hours · chance was 94.9%','{"format":1,"value":[[6,6],[6,5],[6,1]]}',NULL,NULL);
INSERT INTO "log" VALUES(2,1456180140441600006,1456074443980800022,'chain','public',1456074443980800025,NULL,'Helping · Wren · Average 8+','Average Success · Effect +4','Dice 6 6 (entered) = **12**
chance was 41.7%',NULL,NULL,NULL);
INSERT INTO "log" VALUES(3,1456180140441600008,1456074443980800022,'opposed','public',1456074443980800026,NULL,'Ibo · Average 8+','Ibo loses · margin 2 · Effect −2','Dice 4 4 −2 negative chain = **6**
no characteristic used','{"format":1,"value":[[6,4],[6,4]]}',NULL,NULL);
INSERT INTO "log" VALUES(4,1456180140441600008,1456074443980800022,'opposed','public',1456074443980800026,NULL,'Guard · Average 8+','Guard wins · margin 2 · Effect +1','Dice 4 4 +1 modifier = **9**','{"format":1,"value":[[6,4],[6,4]]}',NULL,NULL);
INSERT INTO "log" VALUES(5,1456180140441600016,1456074443980800022,'check','blind',1456074443980800026,1456074443980800024,'Ibo · Recon · Average 8+','Average Success · Effect +1','Dice 6 6 −3 unskilled = **9**
no characteristic used · chance was 8.3%','{"format":1,"value":[[6,6],[6,6]]}',NULL,NULL);
INSERT INTO "log" VALUES(6,1456180140441600018,1456074443980800022,'roll','blind',1456074443980800026,1456074443980800024,'Ibo · laser','20','`3d6+3` · \[6 6 5\] + 3','{"format":1,"value":[[6,6],[6,6],[6,5]]}','{"format":1,"value":"3d6+3 # laser"}',NULL);
INSERT INTO "log" VALUES(7,1456180140441600021,1456074443980800022,'check','public',1456074443980800025,NULL,'Wren · Average 8+','Marginal Failure · Effect −1','Dice 3 4 = **7**
chance was 41.7%','{"format":1,"value":[[6,3],[6,4]]}','{"format":1,"value":{"task":{"doing":{"player":{"user_id":1456074443980800025,"name":"Wren"},"skill":"","label":""},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":false},"result":{"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"faces":[3,4],"time_face":null,"entered":false},"pushed":false}}',NULL);
INSERT INTO "log" VALUES(8,1456180140441600023,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 0','A torch lit.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(9,1456180140441600025,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 0','A lantern lit.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(10,1456180140441600027,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 0','A lantern doused.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(11,1456180140441600029,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 0','A timer set.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(12,1456180140441600029,1456074443980800022,'timer','blind',1456074443980800025,1456074443980800024,'Potion','9 turns left','`1d6+6` · \[3\] + 6',NULL,NULL,NULL);
INSERT INTO "log" VALUES(13,1456180140441600033,1456074443980800022,'thief','public',1456074443980800026,NULL,'Ibo · Open Locks · gate','Success · 3 turns','Rolled **70** · 25% × level 3 · chance was 75.0%
1–25: 1 turn · 26–50: 2 turns
**51–75: 3 turns** · 76+: fails','{"format":1,"value":[[100,70]]}',NULL,NULL);
INSERT INTO "log" VALUES(14,1456180140441600033,1456074443980800022,'clock','public',1456074443980800026,NULL,'Ibo','Turn 2','2 turns passed.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(15,1456180140441600033,1456074443980800022,'encounter','blind',NULL,1456074443980800024,'','An encounter on turn 2','80 feet away · nobody is surprised · reaction 8: uncertain · wandering check 1',NULL,NULL,NULL);
INSERT INTO "log" VALUES(16,1456180140441600036,1456074443980800022,'clock','public',1456074443980800026,NULL,'Ibo','Turn 2','An attempt at Open Locks stopped.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(17,1456180140441600040,1456074443980800022,'thief','public',1456074443980800025,NULL,'Wren · Remove Traps','Begun in secret','',NULL,NULL,NULL);
INSERT INTO "log" VALUES(18,1456180140441600040,1456074443980800022,'thief','blind',1456074443980800025,1456074443980800024,'Wren · Remove Traps','Success · 3 turns','Rolled **57** · 20% × level 3 · chance was 60.0%
1–20: 1 turn · 21–40: 2 turns
**41–60: 3 turns** · 61+: fails
The thief is told on turn 3 of the attempt.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(19,1456180140441600040,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 3','1 turn passed.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(20,1456180140441600043,1456074443980800022,'clock','public',1456074443980800025,NULL,'Wren','Turn 4','1 turn passed.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(21,1456180140441600043,1456074443980800022,'encounter','blind',NULL,1456074443980800024,'','An encounter on turn 4','80 feet away · nobody is surprised · reaction 8: uncertain · wandering check 1',NULL,NULL,NULL);
INSERT INTO "log" VALUES(22,1456180140441600048,1456180140441600046,'clock','public',1456074443980800024,NULL,'GM','Turn 3','3 turns passed.',NULL,NULL,NULL);
INSERT INTO "log" VALUES(23,1456180140441600048,1456180140441600046,'no encounter','blind',NULL,1456074443980800024,'','No wandering monsters','Wandering check: 4 on turn 2. Nothing comes.',NULL,NULL,NULL);
CREATE TABLE players (
	user_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	character_id BIGINT, 
	CONSTRAINT pk_players PRIMARY KEY (user_id, channel_id)
);
INSERT INTO "players" VALUES(1456074443980800024,1456074443980800022,NULL);
INSERT INTO "players" VALUES(1456074443980800026,1456074443980800022,1);
INSERT INTO "players" VALUES(1456074443980800025,1456074443980800022,2);
INSERT INTO "players" VALUES(1456074443980800024,1456180140441600046,NULL);
CREATE TABLE saved_rolls (
	user_id BIGINT NOT NULL, 
	folded_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	expression TEXT NOT NULL, 
	CONSTRAINT pk_saved_rolls PRIMARY KEY (user_id, folded_name)
);
INSERT INTO "saved_rolls" VALUES(1456074443980800026,'laser','laser','3D+3');
CREATE TABLE scenes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	interaction_id BIGINT NOT NULL, 
	scene TEXT NOT NULL
);
INSERT INTO "scenes" VALUES(1,1456074443980800022,'chain',0,1456074443980800039,'{"format":1,"value":{"player":{"user_id":1456074443980800025,"name":"Wren"},"label":"Old","rule":"2022","visibility":"public","gm_id":null,"steps":[]}}');
INSERT INTO "scenes" VALUES(2,1456074443980800022,'pending link',0,1456180140441600000,'{"format":1,"value":{"task":{"doing":{"player":{"user_id":1456074443980800025,"name":"Wren"},"skill":"","label":"waiting"},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":false},"chain_id":1,"helper":false,"hinder":false}}');
INSERT INTO "scenes" VALUES(3,1456074443980800022,'chain',2,1456180140441600006,'{"format":1,"value":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"label":"Jump","rule":"2022","visibility":"public","gm_id":null,"steps":[{"task":{"doing":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"skill":"Gun Combat (slug)","label":""},"check":{"modifiers":[{"name":"DEX","value":1},{"name":"Gun Combat","value":2}],"difficulty":8,"tasks":1,"boons":1,"banes":0,"timeframe":"1d6 hours","pace":0},"entered":[],"no_characteristic":false},"link":{"result":{"check":{"modifiers":[{"name":"DEX","value":1},{"name":"Gun Combat","value":2}],"difficulty":8,"tasks":1,"boons":1,"banes":0,"timeframe":"1d6 hours","pace":0},"faces":[6,5,1],"time_face":2,"entered":false},"helper":false}},{"task":{"doing":{"player":{"user_id":1456074443980800025,"name":"Wren"},"skill":"","label":""},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[6,6],"no_characteristic":false},"link":{"result":{"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"faces":[6,6],"time_face":null,"entered":true},"helper":true}}]}}');
INSERT INTO "scenes" VALUES(4,1456074443980800022,'contest',1,1456180140441600008,'{"format":1,"value":{"challenger":{"doing":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"skill":"","label":""},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":true},"opponent":{"doing":{"player":{"user_id":1456074443980800026,"name":"Guard"},"skill":"","label":""},"check":{"modifiers":[{"name":"modifier","value":1}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":false},"method":"negative-chain","visibility":"public","gm_id":null,"rounds":1}}');
INSERT INTO "scenes" VALUES(5,1456074443980800022,'contest',0,1456180140441600010,'{"format":1,"value":{"challenger":{"doing":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"skill":"","label":""},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[6,5],"no_characteristic":true},"opponent":{"doing":{"player":{"user_id":1456074443980800025,"name":"Wren"},"skill":"","label":""},"check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":false},"method":"effect","visibility":"public","gm_id":null,"rounds":0}}');
INSERT INTO "scenes" VALUES(6,1456074443980800022,'call',1,1456180140441600016,'{"format":1,"value":{"player":null,"skill":"Recon","characteristic":"","label":"","check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"visibility":"blind","gm_id":1456074443980800024,"answers":[{"task":{"doing":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"skill":"Recon","label":""},"check":{"modifiers":[{"name":"unskilled","value":-3}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"entered":[],"no_characteristic":true},"result":{"check":{"modifiers":[{"name":"unskilled","value":-3}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0},"faces":[6,6],"time_face":null,"entered":false},"pushed":false}],"closed":false}}');
INSERT INTO "scenes" VALUES(7,1456074443980800022,'pending attempt',0,1456180140441600038,'{"format":1,"value":{"player":{"user_id":1456074443980800026,"name":"Ibo"},"label":"","job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"unit":"turns","alongside":false,"entered":[],"secret":false,"reveal":true}}');
CREATE TABLE snapshots (
	channel_id BIGINT NOT NULL, 
	slot INTEGER NOT NULL, 
	change TEXT NOT NULL, 
	clock TEXT NOT NULL, 
	CONSTRAINT pk_snapshots PRIMARY KEY (channel_id, slot)
);
INSERT INTO "snapshots" VALUES(1456074443980800022,1,'a torch lit','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[],"timers":[],"attempts":[],"next_id":1}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,2,'a lantern lit','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":6,"lit":true}],"timers":[],"attempts":[],"next_id":2}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,3,'a lantern doused','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":6,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":true}],"timers":[],"attempts":[],"next_id":3}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,4,'a timer set','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":6,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[],"attempts":[],"next_id":3}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,5,'the start of an attempt at Open Locks','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":6,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[{"id":3,"label":"Potion","player":{"user_id":1456074443980800025,"name":"Wren"},"left":9,"gm_id":1456074443980800024}],"attempts":[{"origin":1456180140441600033,"player":{"user_id":1456074443980800026,"name":"Ibo"},"outcome":{"job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[70],"entered":false},"ends_on":3,"label":"gate","unit":"turns","gm_id":null,"reveal":true,"id":4,"spent":0,"stopped":true,"held_at":null,"failed_by_gm":false,"passed_over":false}],"next_id":5}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,6,'an attempt at Open Locks stopped','{"format":1,"value":{"turn":2,"since_rest":2,"since_latest_attempt":2,"latest_encounter":1456180140441600033,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":4,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[{"id":3,"label":"Potion","player":{"user_id":1456074443980800025,"name":"Wren"},"left":7,"gm_id":1456074443980800024}],"attempts":[{"origin":1456180140441600033,"player":{"user_id":1456074443980800026,"name":"Ibo"},"outcome":{"job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[70],"entered":false},"ends_on":3,"label":"gate","unit":"turns","gm_id":null,"reveal":true,"id":4,"spent":2,"stopped":false,"held_at":1456180140441600033,"failed_by_gm":false,"passed_over":false}],"next_id":5}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,7,'the start of an attempt at Remove Traps','{"format":1,"value":{"turn":2,"since_rest":2,"since_latest_attempt":2,"latest_encounter":1456180140441600033,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":4,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[{"id":3,"label":"Potion","player":{"user_id":1456074443980800025,"name":"Wren"},"left":7,"gm_id":1456074443980800024}],"attempts":[{"origin":1456180140441600033,"player":{"user_id":1456074443980800026,"name":"Ibo"},"outcome":{"job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[70],"entered":false},"ends_on":3,"label":"gate","unit":"turns","gm_id":null,"reveal":true,"id":4,"spent":2,"stopped":true,"held_at":1456180140441600033,"failed_by_gm":false,"passed_over":false},{"origin":1456180140441600040,"player":{"user_id":1456074443980800025,"name":"Wren"},"outcome":{"job":{"skill":"Remove Traps","chance":20,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[57],"entered":false},"ends_on":3,"label":"","unit":"turns","gm_id":1456074443980800024,"reveal":true,"id":5,"spent":0,"stopped":true,"held_at":null,"failed_by_gm":false,"passed_over":false}],"next_id":6}}');
INSERT INTO "snapshots" VALUES(1456074443980800022,8,'more work at Remove Traps','{"format":1,"value":{"turn":3,"since_rest":3,"since_latest_attempt":1,"latest_encounter":1456180140441600033,"dark":false,"lights":[{"id":1,"kind":"torch","player":{"user_id":1456074443980800025,"name":"Wren"},"full":6,"left":3,"lit":true},{"id":2,"kind":"lantern","player":{"user_id":1456074443980800025,"name":"Pip"},"full":24,"left":24,"lit":false}],"timers":[{"id":3,"label":"Potion","player":{"user_id":1456074443980800025,"name":"Wren"},"left":6,"gm_id":1456074443980800024}],"attempts":[{"origin":1456180140441600033,"player":{"user_id":1456074443980800026,"name":"Ibo"},"outcome":{"job":{"skill":"Open Locks","chance":25,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[70],"entered":false},"ends_on":3,"label":"gate","unit":"turns","gm_id":null,"reveal":true,"id":4,"spent":2,"stopped":true,"held_at":1456180140441600033,"failed_by_gm":false,"passed_over":false},{"origin":1456180140441600040,"player":{"user_id":1456074443980800025,"name":"Wren"},"outcome":{"job":{"skill":"Remove Traps","chance":20,"multiple":3,"table":"bx","sides":100,"exploding":true,"failure_cost":"margin"},"faces":[57],"entered":false},"ends_on":3,"label":"","unit":"turns","gm_id":1456074443980800024,"reveal":true,"id":5,"spent":1,"stopped":false,"held_at":null,"failed_by_gm":false,"passed_over":false}],"next_id":6}}');
INSERT INTO "snapshots" VALUES(1456180140441600046,1,'turns 1 to 3','{"format":1,"value":{"turn":0,"since_rest":0,"since_latest_attempt":null,"latest_encounter":null,"dark":false,"lights":[],"timers":[],"attempts":[],"next_id":1}}');
CREATE TABLE synced_commands (
	application_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_synced_commands PRIMARY KEY (application_id)
);
INSERT INTO "synced_commands" VALUES(1456074443980800000,'08e8045a9f7e4ec72227be4b8f7e542afe4edf3bbf99edca6543faa31f2f2add');
CREATE INDEX channels_by_parent ON channels (parent_id);
CREATE INDEX scenes_by_channel ON scenes (channel_id, kind);
CREATE INDEX scenes_by_age ON scenes (kind, interaction_id);
CREATE INDEX characters_by_owner ON characters (user_id, guild_id, id);
CREATE INDEX log_by_channel ON log (channel_id, id);
CREATE INDEX log_by_interaction ON log (interaction_id);
CREATE INDEX log_by_user ON log (user_id, kind, id);
CREATE INDEX log_by_gm ON log (gm_id, channel_id, id) WHERE gm_id IS NOT NULL;
CREATE INDEX log_by_follows ON log (follows) WHERE follows IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',2);
INSERT INTO "sqlite_sequence" VALUES('scenes',7);
COMMIT;
