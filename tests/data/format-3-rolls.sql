BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE channels (
	id INTEGER NOT NULL, 
	parent_id BIGINT, 
	gm_id BIGINT, 
	settings TEXT, 
	clock TEXT, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	moved INTEGER DEFAULT '0' NOT NULL, 
	undo_top INTEGER DEFAULT '0' NOT NULL, 
	undo_depth INTEGER DEFAULT '0' NOT NULL, guild_id BIGINT, 
	CONSTRAINT pk_channels PRIMARY KEY (id)
);
INSERT INTO "channels" VALUES(1456074443980800022,NULL,1456074443980800024,NULL,NULL,0,0,0,0,1456074443980800019);
INSERT INTO "channels" VALUES(1456074443980800046,1456074443980800022,NULL,NULL,NULL,0,0,0,0,1456074443980800019);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	sheet TEXT NOT NULL
, npc BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "characters" VALUES(1,1456074443980800025,1456074443980800019,'{"format":3,"value":{"kind":"traveller","fields":{"name":"Orla","scores":[{"name":"STR","full":7,"current":7},{"name":"DEX","full":10,"current":10},{"name":"END","full":8,"current":8},{"name":"INT","full":6,"current":6},{"name":"EDU","full":9,"current":9},{"name":"SOC","full":6,"current":6}],"skills":[{"name":{"skill":"Pilot","speciality":""},"level":2},{"name":{"skill":"Recon","speciality":""},"level":1},{"name":{"skill":"Stealth","speciality":""},"level":1}],"weapons":[],"armour":null,"hit_points":null}}}',0);
INSERT INTO "characters" VALUES(2,1456074443980800024,1456074443980800019,'{"format":3,"value":{"kind":"traveller","fields":{"name":"Thug","scores":[{"name":"STR","full":7,"current":7},{"name":"DEX","full":7,"current":7},{"name":"END","full":7,"current":7},{"name":"INT","full":7,"current":7},{"name":"EDU","full":7,"current":7},{"name":"SOC","full":7,"current":7}],"skills":[{"name":{"skill":"Melee","speciality":""},"level":1},{"name":{"skill":"Recon","speciality":""},"level":1}],"weapons":[{"name":"Club","damage":{"dice":2,"sides":6,"bonus":0,"destructive":false},"ap":0,"skill":{"skill":"Melee","speciality":"bludgeon"},"missile":false,"attacks":1}],"armour":null,"hit_points":null}}}',1);
INSERT INTO "characters" VALUES(3,1456074443980800026,1456074443980800019,'{"format":3,"value":{"kind":"adventurer","fields":{"name":"Hale","level":1,"character_class":"fighter","race":"","strength":13,"chances":[],"intelligence":null,"wisdom":null,"dexterity":null,"constitution":null,"charisma":null,"hit_points":{"full":9,"current":9},"armour_class":5,"weapons":[{"name":"sword","damage":{"dice":1,"sides":8,"bonus":0,"destructive":false},"ap":0,"skill":null,"missile":false,"attacks":1}],"thac0":null,"saves":null,"morale":null}}}',0);
CREATE TABLE co_gms (
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	CONSTRAINT pk_co_gms PRIMARY KEY (channel_id, user_id)
);
CREATE TABLE emptied_seats (
	job_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	CONSTRAINT pk_emptied_seats PRIMARY KEY (job_id, channel_id)
);
CREATE TABLE guilds (
	id INTEGER NOT NULL, 
	left_at BIGINT, 
	CONSTRAINT pk_guilds PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(1456074443980800019,NULL);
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
INSERT INTO "interactions" VALUES(1456074443980800041);
INSERT INTO "interactions" VALUES(1456074443980800044);
INSERT INTO "interactions" VALUES(1456074443980800048);
INSERT INTO "interactions" VALUES(1456074443980800050);
INSERT INTO "interactions" VALUES(1456074443980800053);
INSERT INTO "interactions" VALUES(1456074443980800055);
INSERT INTO "interactions" VALUES(1456074443980800059);
CREATE TABLE job_channels (
	job_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	last_scene_id BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_job_channels PRIMARY KEY (job_id, channel_id)
);
CREATE TABLE jobs (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	new_gm_id BIGINT NOT NULL, 
	channel_id BIGINT, 
	steps INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (id)
);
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
	follows BIGINT, by_gm BOOLEAN DEFAULT 0 NOT NULL, undone BOOLEAN DEFAULT 0 NOT NULL, scene_id BIGINT, effect INTEGER, line TEXT, check_id BIGINT, character_id BIGINT, from_seat BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_log PRIMARY KEY (id)
);
INSERT INTO "log" VALUES(1,1456074443980800035,1456074443980800022,'note','public',1456074443980800025,NULL,'Orla','Note','The guard wore blue',NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(2,1456074443980800037,1456074443980800022,'note','public',1456074443980800024,NULL,'The GM asks','Roll Recon','',NULL,NULL,NULL,0,0,1456074443980800037,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(3,1456074443980800039,1456074443980800022,'check','public',1456074443980800025,NULL,'Orla · Pilot · Average 8+','Average Success · Effect +2','🎲 4 + 4
Pilot +2 · no characteristic
Total **10** against 8+ · chance was 72.2%','{"format":3,"value":[[6,4],[6,4]]}','{"format":3,"value":{"task":{"doing":{"player":{"user_id":1456074443980800025,"name":"Orla"},"skill":"Pilot","label":"","character_id":1,"by_gm":false,"skill_author_id":null,"label_author_id":null,"npc":false,"from_seat":false},"check":{"modifiers":[{"name":"Pilot","value":2,"source":"sheet skill"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"entered":[],"no_characteristic":true,"usual_characteristic":"DEX","origin":1456074443980800039,"in_fight":null},"result":{"check":{"modifiers":[{"name":"Pilot","value":2,"source":"sheet skill"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"faces":[4,4],"time_face":null,"entered":false,"set_aside":null,"changes":[],"damage_faces":[]},"pushed":false}}',NULL,0,0,NULL,2,NULL,1456074443980800039,1,0);
INSERT INTO "log" VALUES(4,1456074443980800041,1456074443980800022,'check','public',1456074443980800024,NULL,'GM','Initiative','**Thug** · Initiative +0
🎲 4 + 4 · DEX +0 · total 8','{"format":3,"value":[[6,4],[6,4]]}','{"format":3,"value":1456074443980800042}',NULL,1,0,1456074443980800042,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(5,1456074443980800041,1456074443980800022,'check','public',1456074443980800025,NULL,'Orla · Average 8+ · rolled by the GM','Initiative +1','🎲 4 + 4 · DEX +1 · total 9','{"format":3,"value":[[6,4],[6,4]]}',NULL,NULL,1,0,1456074443980800042,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(6,1456074443980800041,1456074443980800022,'fight','public',1456074443980800024,NULL,'GM','A fight','A fight begins: Thug ×2.',NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(7,1456074443980800044,1456074443980800022,'check','public',1456074443980800024,NULL,'Thug 1 · Recon · Thug 2 · Average 8+','Average Success · Effect +3','🎲 5 + 5
INT +0 · Recon +1
Total **11** against 8+ · chance was 58.3%','{"format":3,"value":[[6,5],[6,5]]}','{"format":3,"value":{"task":{"doing":{"player":{"user_id":1456074443980800024,"name":"Thug 1"},"skill":"Recon","label":"Thug 2","character_id":null,"by_gm":false,"skill_author_id":null,"label_author_id":null,"npc":true,"from_seat":false},"check":{"modifiers":[{"name":"INT","value":0,"source":"sheet characteristic"},{"name":"Recon","value":1,"source":"sheet skill"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"entered":[],"no_characteristic":false,"usual_characteristic":"","origin":1456074443980800044,"in_fight":null},"result":{"check":{"modifiers":[{"name":"INT","value":0,"source":"sheet characteristic"},{"name":"Recon","value":1,"source":"sheet skill"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"faces":[5,5],"time_face":null,"entered":false,"set_aside":null,"changes":[],"damage_faces":[]},"pushed":false}}',NULL,0,0,NULL,3,'thug 1: recon # Thug 2',1456074443980800044,0,0);
INSERT INTO "log" VALUES(8,1456074443980800050,1456074443980800046,'roll','public',1456074443980800024,NULL,'','Initiative for round 1','The party 4 · the foes 4','{"format":3,"value":[[6,4],[6,4]]}',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(9,1456074443980800050,1456074443980800046,'fight','public',1456074443980800024,NULL,'GM','A fight','A fight begins: Wolf ×2.',NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "log" VALUES(10,1456074443980800053,1456074443980800046,'attack','public',1456074443980800024,NULL,'Wolf ×2','Bite','**Wolf 1** · Hits AC −2 [21] · 3 damage
🎲 19 · THAC0 17 · 💥 1d6: 3
**Wolf 2** · Hits AC 15 [4] · 5 damage
🎲 2 · THAC0 17 · 💥 1d6: 5','{"format":3,"value":[[20,19],[6,3],[20,2],[6,5]]}','{"format":3,"value":{"each":[[{"scene_id":1456074443980800050,"attacker":2,"turn":0},{"face":19,"total":21,"damage":3,"damage_faces":[3]}],[{"scene_id":1456074443980800050,"attacker":3,"turn":0},{"face":2,"total":4,"damage":5,"damage_faces":[5]}]]}}',NULL,0,0,NULL,NULL,'wolf x2: bite',NULL,NULL,0);
INSERT INTO "log" VALUES(11,1456074443980800055,1456074443980800046,'attack','blind',1456074443980800024,1456074443980800024,'Wolf ×2','Bite','**Wolf 1** · Hits AC −1 [20] · 2 damage
🎲 18 · THAC0 17 · 💥 1d6: 2
**Wolf 2** · Hits AC 0 [19] · 1 damage
🎲 17 · THAC0 17 · 💥 1d6: 1','{"format":3,"value":[[20,18],[6,2],[20,17],[6,1]]}','{"format":3,"value":{"each":[[{"scene_id":1456074443980800050,"attacker":2,"turn":0},{"face":18,"total":20,"damage":2,"damage_faces":[2]}],[{"scene_id":1456074443980800050,"attacker":3,"turn":0},{"face":17,"total":19,"damage":1,"damage_faces":[1]}]]}}',NULL,0,0,NULL,NULL,'wolf x2: bite blind',NULL,NULL,0);
INSERT INTO "log" VALUES(12,1456074443980800059,1456074443980800046,'attack','public',1456074443980800026,NULL,'Hale · Sword','Hits AC 7 [12] · 7 damage','🎲 11 · THAC0 19 (B/X) · STR +1
💥 1d8: 6 · STR +1','{"format":3,"value":[[20,11],[8,6]]}','{"format":3,"value":{"each":[[{"scene_id":1456074443980800050,"attacker":1,"turn":0},{"face":11,"total":12,"damage":7,"damage_faces":[6]}]]}}',NULL,0,0,NULL,NULL,'sword',NULL,NULL,0);
CREATE TABLE party (
	channel_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	present BOOLEAN NOT NULL, 
	CONSTRAINT pk_party PRIMARY KEY (channel_id, character_id, gm_id)
);
INSERT INTO "party" VALUES(1456074443980800022,1,1456074443980800024,1);
INSERT INTO "party" VALUES(1456074443980800046,3,1456074443980800024,1);
CREATE TABLE players (
	user_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	character_id BIGINT, name TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (user_id, channel_id)
);
INSERT INTO "players" VALUES(1456074443980800024,1456074443980800022,NULL,'GM');
INSERT INTO "players" VALUES(1456074443980800025,1456074443980800022,1,'Alice');
INSERT INTO "players" VALUES(1456074443980800026,1456074443980800046,3,'Bob');
INSERT INTO "players" VALUES(1456074443980800024,1456074443980800046,NULL,'GM');
CREATE TABLE random_table_rows (
	table_id BIGINT NOT NULL, 
	high INTEGER NOT NULL, 
	low INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_random_table_rows PRIMARY KEY (table_id, high)
);
CREATE TABLE random_tables (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id BIGINT NOT NULL, 
	folded_name TEXT, 
	upload_id BIGINT, 
	name TEXT NOT NULL, 
	outline TEXT NOT NULL
);
CREATE TABLE saved_rolls (
	user_id BIGINT NOT NULL, 
	folded_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	expression TEXT NOT NULL, 
	CONSTRAINT pk_saved_rolls PRIMARY KEY (user_id, folded_name)
);
CREATE TABLE scenes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	interaction_id BIGINT NOT NULL, 
	scene TEXT NOT NULL
);
INSERT INTO "scenes" VALUES(1456074443980800037,1456074443980800022,'call',0,1456074443980800037,'{"format":3,"value":{"player":null,"skill":"Recon","characteristic":"","label":"","check":{"modifiers":[],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"visibility":"public","gm_id":null,"answers":[],"closed":false,"caller_id":1456074443980800024,"chain_id":null}}');
INSERT INTO "scenes" VALUES(1456074443980800041,1456074443980800022,'fight',1,1456074443980800041,'{"format":3,"value":{"game":"traveller","slots":[{"number":1,"player":{"user_id":1456074443980800025,"name":"Orla"},"combatants":[{"number":1,"copy":1,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0}],"character_id":1,"sheet":"","gm_id":null,"copies":1,"initiative":1,"dexterity":10,"defence":null},{"number":2,"player":{"user_id":1456074443980800024,"name":"Thug"},"combatants":[{"number":2,"copy":1,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0},{"number":3,"copy":2,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0}],"character_id":null,"sheet":"{\"format\":3,\"value\":{\"kind\":\"traveller\",\"fields\":{\"name\":\"Thug\",\"scores\":[{\"name\":\"STR\",\"full\":7,\"current\":7},{\"name\":\"DEX\",\"full\":7,\"current\":7},{\"name\":\"END\",\"full\":7,\"current\":7},{\"name\":\"INT\",\"full\":7,\"current\":7},{\"name\":\"EDU\",\"full\":7,\"current\":7},{\"name\":\"SOC\",\"full\":7,\"current\":7}],\"skills\":[{\"name\":{\"skill\":\"Melee\",\"speciality\":\"\"},\"level\":1},{\"name\":{\"skill\":\"Recon\",\"speciality\":\"\"},\"level\":1}],\"weapons\":[{\"name\":\"Club\",\"damage\":{\"dice\":2,\"sides\":6,\"bonus\":0,\"destructive\":false},\"ap\":0,\"skill\":{\"skill\":\"Melee\",\"speciality\":\"bludgeon\"},\"missile\":false,\"attacks\":1}],\"armour\":null,\"hit_points\":null}}}","gm_id":1456074443980800024,"copies":2,"initiative":0,"dexterity":7,"defence":null}],"round":1,"turn":1,"up":1,"acted":[],"party_die":0,"foes_die":0,"next_number":4,"scene_id":1456074443980800042}}');
INSERT INTO "scenes" VALUES(1456074443980800042,1456074443980800022,'group',0,1456074443980800041,'{"format":3,"value":{"player":{"user_id":1456074443980800024,"name":"GM"},"origin":1456074443980800041,"rolls":[{"task":{"doing":{"player":{"user_id":1456074443980800025,"name":"Orla"},"skill":"","label":"","character_id":1,"by_gm":true,"skill_author_id":null,"label_author_id":null,"npc":false,"from_seat":false},"check":{"modifiers":[{"name":"DEX","value":1,"source":"sheet characteristic"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"entered":[],"no_characteristic":false,"usual_characteristic":"","origin":1456074443980800041,"in_fight":null},"result":{"check":{"modifiers":[{"name":"DEX","value":1,"source":"sheet characteristic"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"faces":[4,4],"time_face":null,"entered":false,"set_aside":null,"changes":[],"damage_faces":[]},"pushed":false},{"task":{"doing":{"player":{"user_id":1456074443980800024,"name":"Thug"},"skill":"","label":"","character_id":null,"by_gm":false,"skill_author_id":null,"label_author_id":null,"npc":true,"from_seat":false},"check":{"modifiers":[{"name":"DEX","value":0,"source":"sheet characteristic"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"entered":[],"no_characteristic":false,"usual_characteristic":"","origin":1456074443980800041,"in_fight":null},"result":{"check":{"modifiers":[{"name":"DEX","value":0,"source":"sheet characteristic"}],"difficulty":8,"tasks":1,"boons":0,"banes":0,"timeframe":null,"pace":0,"unnamed_target":null,"blow":null},"faces":[4,4],"time_face":null,"entered":false,"set_aside":null,"changes":[],"damage_faces":[]},"pushed":false}],"opponents":0,"is_initiative":true,"label":"","visibility":"public","gm_id":null,"party_request":null,"party_opposes":false}}');
INSERT INTO "scenes" VALUES(1456074443980800050,1456074443980800046,'fight',1,1456074443980800050,'{"format":3,"value":{"game":"old school","slots":[{"number":1,"player":{"user_id":1456074443980800026,"name":"Hale"},"combatants":[{"number":1,"copy":1,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0}],"character_id":3,"sheet":"","gm_id":null,"copies":1,"initiative":0,"dexterity":0,"defence":null},{"number":2,"player":{"user_id":1456074443980800024,"name":"Wolf"},"combatants":[{"number":2,"copy":1,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0},{"number":3,"copy":2,"hit_points":null,"lost":{"strength":0,"dexterity":0,"endurance":0,"hits":0},"state":"unhurt","fell_in":0}],"character_id":null,"sheet":"{\"format\":3,\"value\":{\"kind\":\"monster\",\"fields\":{\"name\":\"Wolf\",\"level\":1,\"character_class\":\"monster\",\"race\":\"\",\"strength\":null,\"chances\":[],\"intelligence\":null,\"wisdom\":null,\"dexterity\":null,\"constitution\":null,\"charisma\":null,\"hit_points\":{\"full\":20,\"current\":20},\"armour_class\":7,\"weapons\":[{\"name\":\"bite\",\"damage\":{\"dice\":1,\"sides\":6,\"bonus\":0,\"destructive\":false},\"ap\":0,\"skill\":null,\"missile\":false,\"attacks\":1}],\"thac0\":17,\"saves\":null,\"morale\":null,\"hit_dice\":null}}}","gm_id":1456074443980800024,"copies":2,"initiative":0,"dexterity":0,"defence":null}],"round":1,"turn":1,"up":0,"acted":[],"party_die":4,"foes_die":4,"next_number":4,"scene_id":0}}');
CREATE TABLE snapshots (
	channel_id BIGINT NOT NULL, 
	slot INTEGER NOT NULL, 
	change TEXT NOT NULL, 
	clock TEXT NOT NULL, interaction_id BIGINT, kind TEXT, 
	CONSTRAINT pk_snapshots PRIMARY KEY (channel_id, slot)
);
CREATE TABLE synced_commands (
	application_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_synced_commands PRIMARY KEY (application_id)
);
INSERT INTO "synced_commands" VALUES(1456074443980800000,'5ddc41651daa7a679a48f9debfbcd646234666d98716d8270d99c6ea2686b712');
CREATE TABLE wandering_tables (
	channel_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	folded_name TEXT, 
	secret BOOLEAN NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	CONSTRAINT pk_wandering_tables PRIMARY KEY (channel_id)
);
CREATE INDEX channels_by_parent ON channels (parent_id);
CREATE INDEX scenes_by_channel ON scenes (channel_id, kind);
CREATE INDEX scenes_by_age ON scenes (kind, interaction_id);
CREATE INDEX characters_by_owner ON characters (user_id, guild_id, id);
CREATE INDEX log_by_channel ON log (channel_id, id);
CREATE INDEX log_by_interaction ON log (interaction_id);
CREATE INDEX log_by_user ON log (user_id, kind, id);
CREATE INDEX log_by_gm ON log (gm_id, channel_id, id) WHERE gm_id IS NOT NULL;
CREATE INDEX log_by_follows ON log (follows) WHERE follows IS NOT NULL;
CREATE INDEX channels_by_guild ON channels (guild_id);
CREATE INDEX players_by_channel ON players (channel_id);
CREATE INDEX characters_by_guild ON characters (guild_id);
CREATE INDEX log_by_line ON log (user_id, id) WHERE line IS NOT NULL;
CREATE INDEX party_by_character ON party (character_id);
CREATE INDEX party_by_gm ON party (gm_id);
CREATE UNIQUE INDEX random_tables_by_owner ON random_tables (user_id, folded_name);
CREATE INDEX random_tables_by_upload ON random_tables (upload_id);
CREATE INDEX wandering_tables_by_owner ON wandering_tables (user_id, folded_name);
CREATE INDEX jobs_by_kind ON jobs (kind);
CREATE INDEX log_by_check ON log (user_id, channel_id, check_id, id) WHERE check_id IS NOT NULL;
CREATE INDEX snapshots_by_interaction ON snapshots (interaction_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',3);
INSERT INTO "sqlite_sequence" VALUES('scenes',1456074443980800050);
COMMIT;
