-- A version 1 database. Every release must open it whole. Its tokens are "presenter" and "fox".
BEGIN TRANSACTION;
CREATE TABLE events (
	room INTEGER NOT NULL,
	number INTEGER NOT NULL,
	type VARCHAR(16) NOT NULL,
	data TEXT NOT NULL,
	PRIMARY KEY (room, number),
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES(1,1,'round','{"type":"round","experiment":{"problem":{"inputs":[[-2.0,3.0],[-1.0,1.0],[1.0,0.0],[-10.0,2.0],[0.0,3.0]],"targets":[0.1,0.3,0.7,0.8,0.8],"table":null,"activation":"logistic","bias":false,"loss":"squared","shift":null,"scale":null,"scaling":"none","weight_decay":0.0,"held":null,"skip":[],"holdout":0.0,"holdout_seed":0,"names":null,"target_name":null},"start":[1.2,-2.3],"optimizer":{"name":"descent","learning_rate":1.0,"momentum":0.9,"decay":0.99,"beta1":0.9,"beta2":0.999,"epsilon":null,"schedule":"constant","noise":0.0},"steps":1000,"batch_size":null,"shuffle":true,"seed":0,"stop_early":true,"record_every":1,"prove":true},"activity":"explore","window":null,"lesson":null,"round":1,"revealed":false}');
INSERT INTO "events" VALUES(1,2,'joined','{"type":"joined","id":1,"name":"fox"}');
INSERT INTO "events" VALUES(1,3,'run','{"type":"run","round":1,"member":1,"name":"fox","start":[0.0,0.0],"status":"global_minimum","loss":0.038296725025928194,"arrival":9,"best_arrival":9}');
INSERT INTO "events" VALUES(1,4,'round','{"type":"round","experiment":{"problem":{"inputs":[[-2.0,3.0],[-1.0,1.0],[1.0,0.0],[-10.0,2.0],[0.0,3.0]],"targets":[0.1,0.3,0.7,0.8,0.8],"table":null,"activation":"logistic","bias":false,"loss":"squared","shift":null,"scale":null,"scaling":"none","weight_decay":0.0,"held":null,"skip":[],"holdout":0.0,"holdout_seed":0,"names":null,"target_name":null},"start":[1.2,-2.3],"optimizer":{"name":"descent","learning_rate":1.0,"momentum":0.9,"decay":0.99,"beta1":0.9,"beta2":0.999,"epsilon":null,"schedule":"constant","noise":0.0},"steps":1000,"batch_size":null,"shuffle":true,"seed":0,"stop_early":true,"record_every":1,"prove":true},"activity":"challenge","window":[[-0.7699113126027424,2.027603112118199],[-1.2584919753139154,1.5390224494070261]],"lesson":null,"round":2,"revealed":false}');
INSERT INTO "events" VALUES(1,5,'run','{"type":"run","round":2,"member":1,"name":"fox","start":[1.2,-2.3],"status":"global_minimum","loss":0.0382967250259282,"arrival":118,"best_arrival":118}');
INSERT INTO "events" VALUES(1,6,'poll','{"type":"poll","poll":{"id":1,"question":"Trapped?","options":["No","Yes"],"votes":0,"revealed":false,"answer":null,"tally":null}}');
INSERT INTO "events" VALUES(1,7,'votes','{"type":"votes","poll":1,"votes":1}');
INSERT INTO "events" VALUES(1,8,'poll','{"type":"poll","poll":{"id":1,"question":"Trapped?","options":["No","Yes"],"votes":1,"revealed":true,"answer":1,"tally":[0,1]}}');
CREATE TABLE members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	room INTEGER NOT NULL,
	name TEXT NOT NULL,
	folded_name TEXT NOT NULL,
	token_hash VARCHAR(64) NOT NULL,
	origin_hash VARCHAR(64) NOT NULL,
	UNIQUE (room, folded_name),
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE,
	UNIQUE (token_hash)
);
INSERT INTO "members" VALUES(1,1,'fox','fox','776cb326ab0cd5f0a974c1b9606044d8485201f2db19cf8e3749bdee5f36e200','9490e95f0bd66eed4f904515ddde2389e62f945835b4105483568d0c7f02046a');
CREATE TABLE polls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	room INTEGER NOT NULL,
	round INTEGER NOT NULL,
	question TEXT NOT NULL,
	options JSON NOT NULL,
	answer INTEGER,
	revealed BOOLEAN NOT NULL,
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "polls" VALUES(1,1,2,'Trapped?','["No", "Yes"]',1,1);
CREATE TABLE rooms (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	code VARCHAR(16) NOT NULL,
	token_hash VARCHAR(64) NOT NULL,
	"key" VARCHAR(32) NOT NULL,
	origin_hash VARCHAR(64) NOT NULL,
	address TEXT,
	locked BOOLEAN NOT NULL,
	round INTEGER NOT NULL,
	poll INTEGER,
	last_event INTEGER NOT NULL,
	UNIQUE (code)
);
INSERT INTO "rooms" VALUES(1,'CDFHJK','25a562a3a80771adadfb914e683e56f32fe62597026326a4cee232ea627cf4ec','uTqEO9wW5n1j','9490e95f0bd66eed4f904515ddde2389e62f945835b4105483568d0c7f02046a',NULL,0,2,1,8);
CREATE TABLE rounds (
	room INTEGER NOT NULL,
	round INTEGER NOT NULL,
	experiment JSON NOT NULL,
	activity VARCHAR(16) NOT NULL,
	window JSON,
	lesson JSON,
	revealed BOOLEAN NOT NULL,
	PRIMARY KEY (room, round),
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,1,'{"problem": {"inputs": [[-2.0, 3.0], [-1.0, 1.0], [1.0, 0.0], [-10.0, 2.0], [0.0, 3.0]], "targets": [0.1, 0.3, 0.7, 0.8, 0.8], "table": null, "activation": "logistic", "bias": false, "loss": "squared", "shift": null, "scale": null, "scaling": "none", "weight_decay": 0.0, "held": null, "skip": [], "holdout": 0.0, "holdout_seed": 0, "names": null, "target_name": null}, "start": [1.2, -2.3], "optimizer": {"name": "descent", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0.0}, "steps": 1000, "batch_size": null, "shuffle": true, "seed": 0, "stop_early": true, "record_every": 1, "prove": true}','explore','null','null',0);
INSERT INTO "rounds" VALUES(1,2,'{"problem": {"inputs": [[-2.0, 3.0], [-1.0, 1.0], [1.0, 0.0], [-10.0, 2.0], [0.0, 3.0]], "targets": [0.1, 0.3, 0.7, 0.8, 0.8], "table": null, "activation": "logistic", "bias": false, "loss": "squared", "shift": null, "scale": null, "scaling": "none", "weight_decay": 0.0, "held": null, "skip": [], "holdout": 0.0, "holdout_seed": 0, "names": null, "target_name": null}, "start": [1.2, -2.3], "optimizer": {"name": "descent", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0.0}, "steps": 1000, "batch_size": null, "shuffle": true, "seed": 0, "stop_early": true, "record_every": 1, "prove": true}','challenge','[[-0.7699113126027424, 2.027603112118199], [-1.2584919753139154, 1.5390224494070261]]','null',0);
CREATE TABLE runs (
	room INTEGER NOT NULL,
	round INTEGER NOT NULL,
	member INTEGER NOT NULL,
	event INTEGER NOT NULL,
	attempts INTEGER NOT NULL,
	start JSON NOT NULL,
	optimizer JSON NOT NULL,
	status VARCHAR(16) NOT NULL,
	loss DOUBLE NOT NULL,
	arrival INTEGER,
	best_arrival INTEGER,
	best_optimizer JSON,
	best_event INTEGER,
	PRIMARY KEY (room, round, member),
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE,
	FOREIGN KEY(member) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "runs" VALUES(1,1,1,3,1,'[0.0, 0.0]','{"name": "descent", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0.0}','global_minimum',3.82967250259281938307e-02,9,9,'{"name": "descent", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0.0}',3);
INSERT INTO "runs" VALUES(1,2,1,5,1,'[1.2, -2.3]','{"name": "momentum", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0}','global_minimum',0.0382967250259282,118,118,'{"name": "momentum", "learning_rate": 1.0, "momentum": 0.9, "decay": 0.99, "beta1": 0.9, "beta2": 0.999, "epsilon": null, "schedule": "constant", "noise": 0}',5);
CREATE TABLE schema_version (
	version INTEGER NOT NULL,
	PRIMARY KEY (version)
);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE votes (
	poll INTEGER NOT NULL,
	member INTEGER NOT NULL,
	choice INTEGER NOT NULL,
	PRIMARY KEY (poll, member),
	FOREIGN KEY(poll) REFERENCES polls (id) ON DELETE CASCADE,
	FOREIGN KEY(member) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "votes" VALUES(1,1,1);
CREATE INDEX ix_runs_member ON runs (member);
CREATE INDEX ix_votes_member ON votes (member);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('members',1);
INSERT INTO "sqlite_sequence" VALUES('polls',1);
COMMIT;
