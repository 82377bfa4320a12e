BEGIN TRANSACTION;
CREATE TABLE bugs (
	signature TEXT PRIMARY KEY, id TEXT NOT NULL, samples INTEGER NOT NULL, hits INTEGER NOT NULL,
	first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL, state TEXT NOT NULL, note TEXT NOT NULL);
INSERT INTO "bugs" VALUES('wrong-result builtin: needs branch-pruning','a5cea6acff',1,1,1798214682378,1798214682400,'reported','BUG-1');
CREATE TABLE findings (
	id TEXT PRIMARY KEY, kind TEXT NOT NULL, first_signature TEXT NOT NULL, signature TEXT NOT NULL,
	token TEXT NOT NULL, compiler TEXT NOT NULL, release TEXT NOT NULL, home TEXT NOT NULL, rate REAL NOT NULL,
	tokens INTEGER NOT NULL, stage INTEGER NOT NULL, found INTEGER NOT NULL, constructs TEXT NOT NULL);
INSERT INTO "findings" VALUES('a5cea6acff','wrong-result','wrong-result builtin: needs branch-pruning','wrong-result builtin: needs branch-pruning','cc1-0-nerfhcm7o-33h1c-s-1-hf4b','builtin','builtin','builtin',1.0,56,2,1798214682378,'');
CREATE TABLE hits (
	id TEXT NOT NULL, origin TEXT NOT NULL, count INTEGER NOT NULL, last_seen INTEGER NOT NULL, PRIMARY KEY (id, origin));
INSERT INTO "hits" VALUES('a5cea6acff','134n5m6rkzcj2-1',1,1798214682400);
CREATE TABLE listing (only INTEGER PRIMARY KEY, changed TEXT NOT NULL);
CREATE TABLE marks (id TEXT PRIMARY KEY, state TEXT NOT NULL, note TEXT NOT NULL, marked INTEGER NOT NULL);
INSERT INTO "marks" VALUES('a5cea6acff','reported','BUG-1',1798214682559);
CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL, progress INTEGER NOT NULL);
INSERT INTO "state" VALUES('fuzz/last-seed/134n5m6rkzcj2',CAST('1' AS BLOB),0);
INSERT INTO "state" VALUES('fuzz/last-targets',CAST('[{"home":"builtin","release":"builtin","faults":["deopt-repeats-call"]}]' AS BLOB),0);
INSERT INTO "state" VALUES('fuzz/campaign/134n5m6rkzcj2-1',CAST('{"name":"134n5m6rkzcj2-1","seed":"1","policy":"stress","shard":{"index":0,"count":1},"targets":[{"home":"builtin","release":"builtin","faults":["deopt-repeats-call"]}],"totals":{"programs":16,"invalid_programs":0,"mutants":0,"checks":62,"compiled_checks":62,"compilations":145,"inlined_sites":437,"planned_decisions":448,"obeyed_decisions":431,"ignored_plans":0,"cut_off_checks":0,"failures":1,"dismissed":0,"compiler_cpu_seconds":0.020737593000000002},"seconds":0.336671782,"events":{"depth:0":42,"depth:1":42,"depth:2":15,"depth:3":12,"depth:4":2,"depth:5":2,"eliminated:allocation":29,"inlined:forced":51,"inlined:hot":8,"inlined:small":5,"inlined:trivial":5,"pass:array-replacement":18,"pass:arraycopy-expansion":4,"pass:bimorphic-inlining":4,"pass:box-elimination":4,"pass:branch-elimination":12,"pass:branch-pruning":25,"pass:code-hoisting":34,"pass:compare-offsets":4,"pass:constant-folding":62,"pass:conversion-chains":7,"pass:dead-code-removal":62,"pass:division-by-constant":8,"pass:forced-deoptimization":18,"pass:full-unrolling":23,"pass:handler-compilation":20,"pass:handler-pruning":10,"pass:hierarchy-analysis":8,"pass:if-conversion":32,"pass:inlining":52,"pass:intrinsics":32,"pass:late-inlining":26,"pass:load-elimination":48,"pass:load-hoisting":18,"pass:loads-across-initializers":3,"pass:loads-across-loops":32,"pass:loop-peeling":1,"pass:loop-predication":13,"pass:merged-allocations":5,"pass:monomorphic-inlining":5,"pass:move-coalescing":55,"pass:null-check-elimination":51,"pass:on-stack-replacement":5,"pass:partial-unrolling":21,"pass:range-check-elimination":21,"pass:range-comparison":12,"pass:reassociation":36,"pass:record-sharing":14,"pass:scalar-replacement":29,"pass:state-reuse":45,"pass:store-elimination":24,"pass:type-propagation":33,"pass:value-numbering":40,"refused:no-type-profile":3,"refused:refused-by-plan":20,"refused:too-big":2,"refused:too-deep":3,"refused:total-size-limit":3,"trap:forced":15,"trap:predicate":2,"trap:range-check":3,"trap:receiver-class":4,"trap:unreached":5,"trap:zero-divisor":12},"timeline":[{"time":"2026-12-25T16:04:42.531587717Z","seconds":0.336671782,"checks":62,"features":0}],"done":{"below":16}}' AS BLOB),16);
CREATE INDEX findings_by_signature ON findings (signature);
CREATE INDEX findings_by_first_signature ON findings (first_signature);
CREATE INDEX bugs_by_first_seen ON bugs (first_seen);
CREATE INDEX bugs_by_last_seen ON bugs (last_seen);
CREATE INDEX bugs_by_hits ON bugs (hits);
COMMIT;
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;
