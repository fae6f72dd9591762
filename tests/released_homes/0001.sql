BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE askers (
	id INTEGER NOT NULL, 
	matter_id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	message_id INTEGER NOT NULL, 
	words TEXT NOT NULL, 
	added TEXT NOT NULL, 
	reported BOOLEAN NOT NULL, 
	promise_at DATETIME, 
	CONSTRAINT pk_askers PRIMARY KEY (id), 
	CONSTRAINT fk_askers_matter_id FOREIGN KEY(matter_id) REFERENCES matters (id), 
	CONSTRAINT fk_askers_message_id FOREIGN KEY(message_id) REFERENCES messages (id), 
	CONSTRAINT fk_askers_person_id FOREIGN KEY(person_id) REFERENCES people (id)
);
INSERT INTO "askers" VALUES(1,1,1,1,'Is there bike storage?','',1,NULL);
INSERT INTO "askers" VALUES(2,2,2,3,'How much is parking?','',1,'2027-03-02 16:00:00.000000');
INSERT INTO "askers" VALUES(3,3,3,4,'I smell gas in my kitchen','',1,NULL);
CREATE TABLE attachments (
	id INTEGER NOT NULL, 
	message_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	content_type TEXT NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (id), 
	CONSTRAINT fk_attachments_message_id FOREIGN KEY(message_id) REFERENCES messages (id)
);
INSERT INTO "attachments" VALUES(1,1,'bikes.pdf','application/pdf',X'255044462D312E342062696B65732E706466');
CREATE TABLE company (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	address TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	CONSTRAINT pk_company PRIMARY KEY (id)
);
INSERT INTO "company" VALUES(1,'Front Range Homes','leasing@frontrange.example','not a secret');
CREATE TABLE contacts (
	address TEXT NOT NULL, 
	person_id INTEGER NOT NULL, 
	CONSTRAINT pk_contacts PRIMARY KEY (address), 
	CONSTRAINT fk_contacts_person_id FOREIGN KEY(person_id) REFERENCES people (id)
);
INSERT INTO "contacts" VALUES('dana@example.net',1);
INSERT INTO "contacts" VALUES('omar@example.net',2);
INSERT INTO "contacts" VALUES('tess@example.net',3);
INSERT INTO "contacts" VALUES('ann@example.net',4);
INSERT INTO "contacts" VALUES('bo@example.net',5);
CREATE TABLE cursors (
	folder TEXT NOT NULL, 
	position JSON NOT NULL, 
	CONSTRAINT pk_cursors PRIMARY KEY (folder)
);
INSERT INTO "cursors" VALUES('maildir/inbox','{"changed_at": 1798733510706975020}');
INSERT INTO "cursors" VALUES('maildir/sent','{"changed_at": 1798733509118974946}');
CREATE TABLE faults (
	connection TEXT NOT NULL, 
	since DATETIME NOT NULL, 
	error TEXT NOT NULL, 
	CONSTRAINT pk_faults PRIMARY KEY (connection)
);
CREATE TABLE keys (
	id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	digest TEXT NOT NULL, 
	staff_id INTEGER, 
	label TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	spent_at DATETIME, 
	CONSTRAINT pk_keys PRIMARY KEY (id), 
	CONSTRAINT fk_keys_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id), 
	CONSTRAINT uq_keys_digest UNIQUE (digest)
);
CREATE TABLE matter_events (
	id INTEGER NOT NULL, 
	matter_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	event VARCHAR(32) NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	cause TEXT NOT NULL, 
	staff_id INTEGER, 
	CONSTRAINT pk_matter_events PRIMARY KEY (id), 
	CONSTRAINT fk_matter_events_matter_id FOREIGN KEY(matter_id) REFERENCES matters (id), 
	CONSTRAINT fk_matter_events_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id)
);
INSERT INTO "matter_events" VALUES(1,1,'2027-03-01 17:00:00.000000','opened','waiting_on_staff','',NULL);
INSERT INTO "matter_events" VALUES(2,1,'2027-03-01 17:00:00.000000','taught','waiting_on_staff','',2);
INSERT INTO "matter_events" VALUES(3,1,'2027-03-01 17:00:00.000000','answered','sending','',2);
INSERT INTO "matter_events" VALUES(4,1,'2027-03-01 17:00:00.000000','accepted','resolved','',NULL);
INSERT INTO "matter_events" VALUES(5,2,'2027-03-01 17:00:00.000000','opened','waiting_on_staff','',NULL);
INSERT INTO "matter_events" VALUES(6,3,'2027-03-01 17:00:00.000000','opened','waiting_on_staff','',NULL);
CREATE TABLE matters (
	id INTEGER NOT NULL, 
	property_id INTEGER, 
	kind VARCHAR(32) NOT NULL, 
	role VARCHAR(32) NOT NULL, 
	urgency VARCHAR(32) NOT NULL, 
	hazard VARCHAR(32), 
	question TEXT NOT NULL, 
	general TEXT, 
	"key" TEXT, 
	detail JSON NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	owner_id INTEGER NOT NULL, 
	opened_at DATETIME NOT NULL, 
	clock_from DATETIME NOT NULL, 
	owned_since DATETIME NOT NULL, 
	state_since DATETIME NOT NULL, 
	due_at DATETIME, 
	reminders INTEGER NOT NULL, 
	breached_at DATETIME, 
	first_reply_at DATETIME, 
	teach_back BOOLEAN NOT NULL, 
	answer TEXT NOT NULL, 
	answered_by_id INTEGER, 
	policy_id INTEGER, 
	CONSTRAINT pk_matters PRIMARY KEY (id), 
	CONSTRAINT fk_matters_answered_by_id FOREIGN KEY(answered_by_id) REFERENCES staff (id), 
	CONSTRAINT fk_matters_owner_id FOREIGN KEY(owner_id) REFERENCES staff (id), 
	CONSTRAINT fk_matters_policy_id FOREIGN KEY(policy_id) REFERENCES policies (id), 
	CONSTRAINT fk_matters_property_id FOREIGN KEY(property_id) REFERENCES properties (id)
);
INSERT INTO "matters" VALUES(1,1,'question','leasing','normal',NULL,'Is there bike storage?','Is there bike storage?','is there bike storage','{}','resolved',2,2,'2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-08 17:00:00.000000',0,NULL,'2027-03-01 17:00:00.000000',0,'Yes, in the garage, $10 a month.',2,1);
INSERT INTO "matters" VALUES(2,1,'question','leasing','normal',NULL,'How much is parking?','How much is parking?','how much is parking','{"suggestions": [1]}','waiting_on_staff',1,2,'2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-02 16:00:00.000000',0,NULL,NULL,0,'',NULL,NULL);
INSERT INTO "matters" VALUES(3,2,'emergency','maintenance','emergency','gas','I smell gas in my kitchen',NULL,NULL,'{}','waiting_on_staff',1,6,'2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000','2027-03-01 17:15:00.000000',0,NULL,NULL,0,'',NULL,NULL);
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	channel VARCHAR(32) NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	sender TEXT NOT NULL, 
	proof VARCHAR(32) NOT NULL, 
	"to" JSON NOT NULL, 
	cc JSON NOT NULL, 
	subject TEXT NOT NULL, 
	text TEXT NOT NULL, 
	mail_id TEXT NOT NULL, 
	"references" JSON NOT NULL, 
	detail JSON NOT NULL, 
	html TEXT NOT NULL, 
	raw BLOB NOT NULL, 
	person_id INTEGER, 
	staff_id INTEGER, 
	direct BOOLEAN NOT NULL, 
	property_id INTEGER, 
	matter_id INTEGER, 
	answers_id INTEGER, 
	skipped TEXT NOT NULL, 
	needs_look BOOLEAN NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id), 
	CONSTRAINT fk_messages_person_id FOREIGN KEY(person_id) REFERENCES people (id), 
	CONSTRAINT fk_messages_property_id FOREIGN KEY(property_id) REFERENCES properties (id), 
	CONSTRAINT fk_messages_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id), 
	CONSTRAINT uq_messages_key UNIQUE ("key")
);
INSERT INTO "messages" VALUES(1,'c23c33e243befcb766696f1d4770b41ea23ebc202b06ab28643e5e431adc855b','email','message','2027-03-01 17:00:00.000000','dana@example.net','no_verdict','["juniper@frontrange.example"]','[]','Question','Is there bike storage?','<180392040000.13603.2025320195536444254@client.example>','[]','{}','',X'46726F6D3A2044616E61204F7274697A203C64616E61406578616D706C652E6E65743E0A546F3A206A756E697065724066726F6E7472616E67652E6578616D706C650A5375626A6563743A205175657374696F6E0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E3230323533323031393535333634343432353440636C69656E742E6578616D706C653E0A4D494D452D56657273696F6E3A20312E300A436F6E74656E742D547970653A206D756C7469706172742F6D697865643B20626F756E646172793D223D3D3D3D3D3D3D3D3D3D3D3D3D3D3D353735383036303830323535383239383831363D3D220A0A2D2D3D3D3D3D3D3D3D3D3D3D3D3D3D3D3D353735383036303830323535383239383831363D3D0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A0A49732074686572652062696B652073746F726167653F0A0A2D2D3D3D3D3D3D3D3D3D3D3D3D3D3D3D3D353735383036303830323535383239383831363D3D0A436F6E74656E742D547970653A206170706C69636174696F6E2F7064660A436F6E74656E742D5472616E736665722D456E636F64696E673A206261736536340A436F6E74656E742D446973706F736974696F6E3A206174746163686D656E743B2066696C656E616D653D2262696B65732E706466220A4D494D452D56657273696F6E3A20312E300A0A4A564245526930784C6A5167596D6C725A584D756347526D0A0A2D2D3D3D3D3D3D3D3D3D3D3D3D3D3D3D3D353735383036303830323535383239383831363D3D2D2D0A',1,NULL,0,1,NULL,NULL,'',0);
INSERT INTO "messages" VALUES(2,'519b7b235a8cdea78b7e9a875de6f320f10bc8c5eb8696f5f62f5a6a64928059','email','message','2027-03-01 17:00:00.000000','maya@frontrange.example','no_verdict','["leasing+clara-cmc5webavbhfcdd7@frontrange.example"]','[]','Re: Decision needed, Juniper Court: Is there bike storage?','Yes, in the garage, $10 a month.','<180392040000.13603.12521351095752415988@client.example>','["<clara-cmc5webavbhfcdd7@frontrange.example>"]','{"tokens": ["clara-cmc5webavbhfcdd7"]}','',X'46726F6D3A204D617961204368656E203C6D6179614066726F6E7472616E67652E6578616D706C653E0A546F3A206C656173696E672B636C6172612D636D63357765626176626866636464374066726F6E7472616E67652E6578616D706C650A5375626A6563743A2052653A204465636973696F6E206E65656465642C204A756E6970657220436F7572743A2049732074686572652062696B652073746F726167653F0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E313235323133353130393537353234313539383840636C69656E742E6578616D706C653E0A496E2D5265706C792D546F3A203C636C6172612D636D63357765626176626866636464374066726F6E7472616E67652E6578616D706C653E0A5265666572656E6365733A203C636C6172612D636D63357765626176626866636464374066726F6E7472616E67652E6578616D706C653E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A2071756F7465642D7072696E7461626C650A4D494D452D56657273696F6E3A20312E300A0A5965732C20696E20746865206761726167652C202431302061206D6F6E74682E0A0A4F6E204D6F6E2C204D617220312C20323032372061742031303A303020414D20436C6172612061742046726F6E742052616E676520486F6D6573203C6C656173696E674066726F6E7472616E673D0A652E6578616D706C653E2077726F74653A0A3E204D6179612C2044616E61204F7274697A20287265736964656E742C20756E6974203230342C2064616E61406578616D706C652E6E6574292061736B733A0A3E3D32300A3E2020202249732074686572652062696B652073746F726167653F220A3E3D32300A3E20576861742073686F756C6420492074656C6C2044616E613F205265706C792C20616E642049276C6C207061737320796F757220616E73776572206F6E20616E642072656D656D62657220693D0A7420666F72204A756E6970657220436F7572742E0A3E20577269746520226A7573742074686973206F6E63652220666F7220616E20657863657074696F6E3B20616E797468696E6720616674657220226E6F74653A222073746179732062657477653D0A656E2075732E0A3E3D32300A3E20436C6172610A3E205265663A20636C6172612D636D63357765626176626866636464370A',NULL,2,0,1,1,2,'',0);
INSERT INTO "messages" VALUES(3,'7298679da3e49698da70dc3f8f0eb15a81ee07939109b3d82ea41a80e21bdcb0','email','message','2027-03-01 17:00:00.000000','omar@example.net','no_verdict','["juniper@frontrange.example"]','[]','Question','How much is parking?','<180392040000.13603.860555101800280430@client.example>','[]','{}','',X'46726F6D3A204F6D617220486164646164203C6F6D6172406578616D706C652E6E65743E0A546F3A206A756E697065724066726F6E7472616E67652E6578616D706C650A5375626A6563743A205175657374696F6E0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E38363035353531303138303032383034333040636C69656E742E6578616D706C653E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A486F77206D756368206973207061726B696E673F0A',2,NULL,0,1,NULL,NULL,'',0);
INSERT INTO "messages" VALUES(4,'ee20df178c5571478105dc90f6de31bd5cdc365ef732fa2af88563e15385e791','email','message','2027-03-01 17:00:00.000000','tess@example.net','no_verdict','["aspen@frontrange.example"]','[]','Question','I smell gas in my kitchen','<180392040000.13603.6219366214307233414@client.example>','[]','{"hazards": ["gas"]}','',X'46726F6D3A20546573732057616C6B6572203C74657373406578616D706C652E6E65743E0A546F3A20617370656E4066726F6E7472616E67652E6578616D706C650A5375626A6563743A205175657374696F6E0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E3632313933363632313433303732333334313440636C69656E742E6578616D706C653E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A4920736D656C6C2067617320696E206D79206B69746368656E0A',3,NULL,0,2,NULL,NULL,'',0);
INSERT INTO "messages" VALUES(5,'266153d222596fc41437c5c305623c4fda21241254b89efc1d15534f52316dbd','email','message','2027-03-01 17:00:00.000000','ann@example.net','no_verdict','["juniper@frontrange.example"]','[]','Question','Is there bike storage?','<180392040000.13603.2792545604979509666@client.example>','[]','{}','',X'46726F6D3A20416E6E205775203C616E6E406578616D706C652E6E65743E0A546F3A206A756E697065724066726F6E7472616E67652E6578616D706C650A5375626A6563743A205175657374696F6E0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E3237393235343536303439373935303936363640636C69656E742E6578616D706C653E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A49732074686572652062696B652073746F726167653F0A',4,NULL,0,1,NULL,NULL,'',0);
INSERT INTO "messages" VALUES(6,'2b5c33517196c112ca41256495bf249cacf1b87a37b4d01869c17c8cbd132d04','email','message','2027-03-01 17:00:00.000000','bo@example.net','no_verdict','["juniper@frontrange.example"]','[]','Question','Is there bike storage?','<180392040000.13603.8237905107700171561@client.example>','[]','{}','',X'46726F6D3A20426F204C69203C626F406578616D706C652E6E65743E0A546F3A206A756E697065724066726F6E7472616E67652E6578616D706C650A5375626A6563743A205175657374696F6E0A446174653A204D6F6E2C203031204D617220323032372031373A30303A3030202B303030300A4D6573736167652D49443A203C3138303339323034303030302E31333630332E3832333739303531303737303031373135363140636C69656E742E6578616D706C653E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A49732074686572652062696B652073746F726167653F0A',5,NULL,0,NULL,NULL,NULL,'',0);
CREATE TABLE model_usage (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	wake_id INTEGER NOT NULL, 
	job TEXT NOT NULL, 
	model TEXT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	outcome TEXT NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cached_tokens INTEGER NOT NULL, 
	CONSTRAINT pk_model_usage PRIMARY KEY (id)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	purpose VARCHAR(32) NOT NULL, 
	channel VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	"to" TEXT NOT NULL, 
	cc JSON NOT NULL, 
	subject TEXT NOT NULL, 
	text TEXT NOT NULL, 
	file_ids JSON NOT NULL, 
	mail_id TEXT NOT NULL, 
	"references" JSON NOT NULL, 
	thread TEXT NOT NULL, 
	person_id INTEGER, 
	staff_id INTEGER, 
	property_id INTEGER, 
	matter_id INTEGER, 
	matter_ids JSON NOT NULL, 
	replies_to_id INTEGER, 
	about_id INTEGER, 
	offer JSON NOT NULL, 
	extras JSON NOT NULL, 
	version_ids JSON NOT NULL, 
	verdicts JSON NOT NULL, 
	held_by TEXT, 
	state VARCHAR(32) NOT NULL, 
	why TEXT NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	sent_at DATETIME, 
	resent BOOLEAN NOT NULL, 
	alerted BOOLEAN NOT NULL, 
	provider_id TEXT NOT NULL, 
	needs_look BOOLEAN NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_about_id FOREIGN KEY(about_id) REFERENCES outbox (id), 
	CONSTRAINT fk_outbox_person_id FOREIGN KEY(person_id) REFERENCES people (id), 
	CONSTRAINT fk_outbox_property_id FOREIGN KEY(property_id) REFERENCES properties (id), 
	CONSTRAINT fk_outbox_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id), 
	CONSTRAINT uq_outbox_token UNIQUE (token)
);
INSERT INTO "outbox" VALUES(1,'clara-zak7ajegocbdvwhe','acknowledgement','email','2027-03-01 17:00:00.000000','dana@example.net','[]','Re: Question','Hi Dana,

I''m Clara, the AI assistant at Juniper Court.

I don''t have a confirmed answer to that yet, so I''m asking the team. I''ll follow up tomorrow either way.

Clara
AI assistant, Juniper Court','[]','<clara-zak7ajegocbdvwhe@frontrange.example>','["<180392040000.13603.2025320195536444254@client.example>"]','<180392040000.13603.2025320195536444254@client.example>',1,NULL,1,1,'[1]',1,NULL,'{}','{}','[]','[{"gate": "duplicate", "verdict": "passed", "rule": ""}, {"gate": "runaway", "verdict": "passed", "rule": ""}, {"gate": "consent", "verdict": "passed", "rule": ""}, {"gate": "mode", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(2,'clara-cmc5webavbhfcdd7','request','email','2027-03-01 17:00:00.000000','maya@frontrange.example','[]','Decision needed, Juniper Court: Is there bike storage?','Maya, Dana Ortiz (resident, unit 204, dana@example.net) asks:

  "Is there bike storage?"

What should I tell Dana? Reply, and I''ll pass your answer on and remember it for Juniper Court.
Write "just this once" for an exception; anything after "note:" stays between us.

Clara','[1]','<clara-cmc5webavbhfcdd7@frontrange.example>','[]','<clara-cmc5webavbhfcdd7@frontrange.example>',NULL,2,1,1,'[1]',NULL,NULL,'{"version": 1}','{}','[]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "duplicate", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(3,'clara-7twa5lxngjseisps','release','email','2027-03-01 17:00:00.000000','dana@example.net','[]','Re: Question','Hi Dana,

Here is the team''s answer to "Is there bike storage?"

Yes, in the garage, $10 a month.

Clara
AI assistant, Juniper Court','[]','<clara-7twa5lxngjseisps@frontrange.example>','["<180392040000.13603.2025320195536444254@client.example>"]','<180392040000.13603.2025320195536444254@client.example>',1,NULL,1,1,'[1]',1,NULL,'{}','{}','[]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "lawful", "verdict": "passed", "rule": "law data 2026-12-31"}, {"gate": "duplicate", "verdict": "passed", "rule": ""}, {"gate": "consent", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(4,'clara-mxpnpbmny5am2fwd','receipt','email','2027-03-01 17:00:00.000000','maya@frontrange.example','[]','Re: Decision needed, Juniper Court: Is there bike storage?','Sent to Dana Ortiz:

  "Yes, in the garage, $10 a month."

Remembered for Juniper Court, until February 29, 2028:

  Q: Is there bike storage?
  A: Yes, in the garage, $10 a month.

Reply FORGET to undo that, or reply with a correction.

Clara','[]','<clara-mxpnpbmny5am2fwd@frontrange.example>','["<clara-cmc5webavbhfcdd7@frontrange.example>", "<180392040000.13603.12521351095752415988@client.example>"]','<clara-cmc5webavbhfcdd7@frontrange.example>',NULL,2,1,1,'[1]',2,3,'{"forget": [1]}','{}','[]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "duplicate", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(5,'clara-pi6z5itfbegpivko','acknowledgement','email','2027-03-01 17:00:00.000000','omar@example.net','[]','Re: Question','Hi Omar,

I''m Clara, the AI assistant at Juniper Court.

I don''t have a confirmed answer to that yet, so I''m asking the team. I''ll follow up tomorrow either way.

Clara
AI assistant, Juniper Court','[]','<clara-pi6z5itfbegpivko@frontrange.example>','["<180392040000.13603.860555101800280430@client.example>"]','<180392040000.13603.860555101800280430@client.example>',2,NULL,1,2,'[2]',3,NULL,'{}','{}','[]','[{"gate": "duplicate", "verdict": "passed", "rule": ""}, {"gate": "runaway", "verdict": "passed", "rule": ""}, {"gate": "consent", "verdict": "passed", "rule": ""}, {"gate": "mode", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(6,'clara-zoavgjtamngqrsko','request','email','2027-03-01 17:00:00.000000','maya@frontrange.example','[]','Decision needed, Juniper Court: How much is parking?','Maya, Omar Haddad (not in your records, omar@example.net) asks:

  "How much is parking?"

What should I tell Omar? Reply, and I''ll pass your answer on and remember it for Juniper Court.
Write "just this once" for an exception; anything after "note:" stays between us.

This comes close. Reply SEND 1 if it''s the answer:

1. Is there bike storage?
   Yes, in the garage, $10 a month.

Clara','[]','<clara-zoavgjtamngqrsko@frontrange.example>','[]','<clara-zoavgjtamngqrsko@frontrange.example>',NULL,2,1,2,'[2]',NULL,NULL,'{"version": 1, "send": [{"text": "Yes, in the garage, $10 a month.", "to_all": true, "version_ids": [1], "scope": "general"}]}','{}','[]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "duplicate", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(7,'clara-5qjtervskfuvmnlh','safety','email','2027-03-01 17:00:00.000000','tess@example.net','[]','Re: Question','Hi Tess,

If you smell gas, leave now with everyone in your home. Don''t touch switches or light anything. From outside, call 911, then the gas company. Don''t go back in until they say it''s safe.

I''m alerting the staff now, but please don''t wait for them.

I''m Clara, the AI assistant at Aspen Flats.

Clara
AI assistant, Aspen Flats','[]','<clara-5qjtervskfuvmnlh@frontrange.example>','["<180392040000.13603.6219366214307233414@client.example>"]','<180392040000.13603.6219366214307233414@client.example>',3,NULL,2,3,'[3]',4,NULL,'{}','{}','[]','[{"gate": "duplicate", "verdict": "passed", "rule": ""}, {"gate": "runaway", "verdict": "passed", "rule": ""}, {"gate": "consent", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(8,'clara-s5kaiy3xsv3rquzo','page','email','2027-03-01 17:00:00.000000','nora@frontrange.example','[]','EMERGENCY, Aspen Flats: gas','Nora, this may be an emergency (gas) at Aspen Flats.

Tess Walker (not in your records, tess@example.net) wrote:

  "I smell gas in my kitchen"

I''m sending safety instructions. Reply with anything, even "on it", and I''ll stop paging.

Clara','[]','<clara-s5kaiy3xsv3rquzo@frontrange.example>','[]','<clara-s5kaiy3xsv3rquzo@frontrange.example>',NULL,6,2,3,'[3]',NULL,NULL,'{"version": 1}','{}','[]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "duplicate", "verdict": "passed", "rule": ""}]',NULL,'accepted','','2027-03-01 17:00:00.000000',1,'2027-03-01 17:00:00.000000',0,0,'',0);
INSERT INTO "outbox" VALUES(9,'clara-ht4unscqzbez3liw','answer','email','2027-03-01 17:00:00.000000','ann@example.net','[]','Re: Question','Hi Ann,

I''m Clara, the AI assistant at Juniper Court.

Yes, in the garage, $10 a month.

Clara
AI assistant, Juniper Court','[]','<clara-ht4unscqzbez3liw@frontrange.example>','["<180392040000.13603.2792545604979509666@client.example>"]','<180392040000.13603.2792545604979509666@client.example>',4,NULL,1,NULL,'[]',5,NULL,'{}','{}','[1]','[{"gate": "audience", "verdict": "passed", "rule": ""}, {"gate": "lawful", "verdict": "passed", "rule": "law data 2026-12-31"}, {"gate": "grounded", "verdict": "passed", "rule": ""}, {"gate": "no_promise", "verdict": "passed", "rule": ""}, {"gate": "duplicate", "verdict": "passed", "rule": ""}, {"gate": "runaway", "verdict": "passed", "rule": ""}, {"gate": "consent", "verdict": "passed", "rule": ""}, {"gate": "mode", "verdict": "passed", "rule": ""}]',NULL,'pending','','2027-03-01 17:00:00.000000',0,NULL,0,0,'',0);
CREATE TABLE people (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	property_id INTEGER, 
	unit TEXT NOT NULL, 
	stage VARCHAR(32) NOT NULL, 
	source TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	merged_into_id INTEGER, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	chat_id TEXT NOT NULL, 
	channel VARCHAR(32) NOT NULL, 
	language TEXT NOT NULL, 
	stated_email TEXT NOT NULL, 
	stated_phone TEXT NOT NULL, 
	may_text BOOLEAN NOT NULL, 
	introduced BOOLEAN NOT NULL, 
	held_until DATETIME, 
	pms_id TEXT NOT NULL, 
	listed_addresses JSON NOT NULL, 
	household TEXT NOT NULL, 
	application_status TEXT NOT NULL, 
	blockers JSON NOT NULL, 
	move_in DATE, 
	lease_end DATE, 
	balance NUMERIC(12, 2), 
	as_of DATE, 
	CONSTRAINT pk_people PRIMARY KEY (id), 
	CONSTRAINT fk_people_merged_into_id FOREIGN KEY(merged_into_id) REFERENCES people (id), 
	CONSTRAINT fk_people_property_id FOREIGN KEY(property_id) REFERENCES properties (id)
);
INSERT INTO "people" VALUES(1,'Dana Ortiz',1,'204','resident','','2027-03-01 17:00:00.000000',NULL,'dana@example.net','','','email','en','','',0,1,NULL,'','["dana@example.net"]','','','[]',NULL,'2027-08-31',120.5,'2027-03-01');
INSERT INTO "people" VALUES(2,'Omar Haddad',1,'','prospect','','2027-03-01 17:00:00.000000',NULL,'omar@example.net','','','email','en','','',0,1,NULL,'','[]','','','[]',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES(3,'Tess Walker',2,'','prospect','','2027-03-01 17:00:00.000000',NULL,'tess@example.net','','','email','en','','',0,1,NULL,'','[]','','','[]',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES(4,'Ann Wu',1,'','prospect','','2027-03-01 17:00:00.000000',NULL,'ann@example.net','','','email','en','','',0,1,NULL,'','[]','','','[]',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES(5,'Bo Li',NULL,'','prospect','','2027-03-01 17:00:00.000000',NULL,'bo@example.net','','','email','en','','',0,0,NULL,'','[]','','','[]',NULL,NULL,NULL,NULL);
CREATE TABLE policies (
	id INTEGER NOT NULL, 
	property_id INTEGER NOT NULL, 
	uses INTEGER NOT NULL, 
	CONSTRAINT pk_policies PRIMARY KEY (id), 
	CONSTRAINT fk_policies_property_id FOREIGN KEY(property_id) REFERENCES properties (id)
);
INSERT INTO "policies" VALUES(1,1,1);
CREATE TABLE policy_versions (
	id INTEGER NOT NULL, 
	policy_id INTEGER NOT NULL, 
	property_id INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	audience VARCHAR(32) NOT NULL, 
	standing VARCHAR(32) NOT NULL, 
	why TEXT NOT NULL, 
	expires DATE NOT NULL, 
	taught_at DATETIME NOT NULL, 
	taught_by_id INTEGER, 
	matter_id INTEGER, 
	message_id INTEGER, 
	CONSTRAINT pk_policy_versions PRIMARY KEY (id), 
	CONSTRAINT fk_policy_versions_policy_id FOREIGN KEY(policy_id) REFERENCES policies (id), 
	CONSTRAINT fk_policy_versions_property_id FOREIGN KEY(property_id) REFERENCES properties (id), 
	CONSTRAINT fk_policy_versions_taught_by_id FOREIGN KEY(taught_by_id) REFERENCES staff (id)
);
INSERT INTO "policy_versions" VALUES(1,1,1,'Is there bike storage?','is there bike storage','Yes, in the garage, $10 a month.','public','live','','2028-02-29','2027-03-01 17:00:00.000000',2,1,2);
CREATE TABLE policy_wordings (
	id INTEGER NOT NULL, 
	policy_id INTEGER NOT NULL, 
	property_id INTEGER NOT NULL, 
	person_id INTEGER, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_policy_wordings PRIMARY KEY (id), 
	CONSTRAINT fk_policy_wordings_person_id FOREIGN KEY(person_id) REFERENCES people (id), 
	CONSTRAINT fk_policy_wordings_policy_id FOREIGN KEY(policy_id) REFERENCES policies (id), 
	CONSTRAINT fk_policy_wordings_property_id FOREIGN KEY(property_id) REFERENCES properties (id)
);
CREATE TABLE properties (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	state TEXT NOT NULL, 
	timezone TEXT NOT NULL, 
	address TEXT NOT NULL, 
	aliases JSON NOT NULL, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	office_hours TEXT NOT NULL, 
	closed_on_holidays BOOLEAN NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	mode_before_pause VARCHAR(32), 
	breach_days INTEGER NOT NULL, 
	pass_days INTEGER NOT NULL, 
	urgent_breach_hours INTEGER NOT NULL, 
	CONSTRAINT pk_properties PRIMARY KEY (id), 
	CONSTRAINT uq_properties_name UNIQUE (name), 
	CONSTRAINT uq_properties_slug UNIQUE (slug)
);
INSERT INTO "properties" VALUES(1,'Juniper Court','juniper-court','CO','America/Denver','1200 Juniper Street','[]','juniper@frontrange.example','+13035550100','Mon-Fri 9-17',1,'live',NULL,2,4,2);
INSERT INTO "properties" VALUES(2,'Aspen Flats','aspen-flats','CO','America/Denver','88 Quaking Way','[]','aspen@frontrange.example','+13035550200','Mon-Fri 9-17',1,'live',NULL,2,4,2);
CREATE TABLE questions (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	message_id INTEGER NOT NULL, 
	property_id INTEGER, 
	stage VARCHAR(32) NOT NULL, 
	topic TEXT, 
	words TEXT NOT NULL, 
	fate VARCHAR(32) NOT NULL, 
	judge TEXT NOT NULL, 
	matter_id INTEGER, 
	version_ids JSON NOT NULL, 
	CONSTRAINT pk_questions PRIMARY KEY (id), 
	CONSTRAINT fk_questions_matter_id FOREIGN KEY(matter_id) REFERENCES matters (id), 
	CONSTRAINT fk_questions_message_id FOREIGN KEY(message_id) REFERENCES messages (id), 
	CONSTRAINT fk_questions_property_id FOREIGN KEY(property_id) REFERENCES properties (id)
);
INSERT INTO "questions" VALUES(1,'2027-03-01 17:00:00.000000',1,1,'resident','bike_storage','Is there bike storage?','asked','built-in',1,'[]');
INSERT INTO "questions" VALUES(2,'2027-03-01 17:00:00.000000',3,1,'prospect','parking_cost','How much is parking?','asked','built-in',2,'[]');
INSERT INTO "questions" VALUES(3,'2027-03-01 17:00:00.000000',4,2,'prospect',NULL,'I smell gas in my kitchen','emergency','',3,'[]');
INSERT INTO "questions" VALUES(4,'2027-03-01 17:00:00.000000',5,1,'prospect','bike_storage','Is there bike storage?','answered','built-in',NULL,'[1]');
CREATE TABLE staff (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	role VARCHAR(32) NOT NULL, 
	phone TEXT NOT NULL, 
	on_call BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	back_on DATE, 
	everywhere BOOLEAN NOT NULL, 
	nagged_on DATE, 
	weekly_note_at DATETIME, 
	CONSTRAINT pk_staff PRIMARY KEY (id), 
	CONSTRAINT uq_staff_email UNIQUE (email)
);
INSERT INTO "staff" VALUES(1,'Ada','ada@frontrange.example','admin','',0,1,NULL,1,NULL,NULL);
INSERT INTO "staff" VALUES(2,'Maya Chen','maya@frontrange.example','leasing','+13035550101',0,1,NULL,0,NULL,NULL);
INSERT INTO "staff" VALUES(3,'Sam Reyes','sam@frontrange.example','maintenance','+13035550102',1,1,NULL,0,NULL,NULL);
INSERT INTO "staff" VALUES(4,'Priya Nair','priya@frontrange.example','manager','+13035550103',0,1,NULL,0,NULL,'2027-03-08 16:00:00.000000');
INSERT INTO "staff" VALUES(5,'Leo Park','leo@frontrange.example','leasing','',0,1,NULL,0,NULL,NULL);
INSERT INTO "staff" VALUES(6,'Nora Diaz','nora@frontrange.example','manager','',0,1,NULL,0,NULL,'2027-03-08 16:00:00.000000');
CREATE TABLE staff_aliases (
	address TEXT NOT NULL, 
	staff_id INTEGER NOT NULL, 
	CONSTRAINT pk_staff_aliases PRIMARY KEY (address), 
	CONSTRAINT fk_staff_aliases_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id)
);
CREATE TABLE staff_properties (
	staff_id INTEGER NOT NULL, 
	property_id INTEGER NOT NULL, 
	CONSTRAINT pk_staff_properties PRIMARY KEY (staff_id, property_id), 
	CONSTRAINT fk_staff_properties_property_id FOREIGN KEY(property_id) REFERENCES properties (id), 
	CONSTRAINT fk_staff_properties_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id)
);
INSERT INTO "staff_properties" VALUES(2,1);
INSERT INTO "staff_properties" VALUES(3,1);
INSERT INTO "staff_properties" VALUES(4,1);
INSERT INTO "staff_properties" VALUES(5,2);
INSERT INTO "staff_properties" VALUES(6,2);
CREATE TABLE suppressions (
	address TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	since DATETIME NOT NULL, 
	CONSTRAINT pk_suppressions PRIMARY KEY (address)
);
CREATE TABLE wakes (
	id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	lane TEXT NOT NULL, 
	"key" TEXT, 
	subject_id INTEGER, 
	payload JSON NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	outcome TEXT NOT NULL, 
	CONSTRAINT pk_wakes PRIMARY KEY (id), 
	CONSTRAINT uq_wakes_key UNIQUE ("key")
);
INSERT INTO "wakes" VALUES(1,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(2,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(3,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(4,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(5,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(6,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(7,'import','records',NULL,NULL,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(8,'message','person:1',NULL,1,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(9,'weekly_due','weekly_due:4',NULL,4,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(10,'weekly_due','weekly_due:6',NULL,6,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(11,'message','staff:2',NULL,2,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(12,'message','person:2',NULL,3,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(13,'alarm','alarm:4',NULL,4,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(14,'message','person:3',NULL,4,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(15,'message','person:4',NULL,5,'{}','done','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
INSERT INTO "wakes" VALUES(16,'message','person:5',NULL,6,'{}','pending','2027-03-01 17:00:00.000000','2027-03-01 17:00:00.000000',0,'');
CREATE TABLE work_orders (
	id INTEGER NOT NULL, 
	property_id INTEGER NOT NULL, 
	number TEXT NOT NULL, 
	status TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	description TEXT NOT NULL, 
	vendor TEXT NOT NULL, 
	scheduled DATE, 
	po_number TEXT NOT NULL, 
	as_of DATE NOT NULL, 
	CONSTRAINT pk_work_orders PRIMARY KEY (id), 
	CONSTRAINT fk_work_orders_property_id FOREIGN KEY(property_id) REFERENCES properties (id), 
	CONSTRAINT uq_work_orders_property_id_number UNIQUE (property_id, number)
);
CREATE INDEX ix_model_usage_at ON model_usage (at);
CREATE INDEX ix_properties_email ON properties (email);
CREATE INDEX ix_properties_phone ON properties (phone);
CREATE INDEX ix_staff_everywhere ON staff (everywhere);
CREATE INDEX ix_staff_phone ON staff (phone);
CREATE INDEX ix_staff_weekly_note_at ON staff (weekly_note_at);
CREATE INDEX ix_wakes_state_lane ON wakes (state, lane);
CREATE INDEX ix_people_merged_into_id ON people (merged_into_id);
CREATE INDEX ix_people_pms_id ON people (pms_id);
CREATE INDEX ix_people_property_id_household ON people (property_id, household);
CREATE INDEX ix_people_property_id_unit ON people (property_id, unit);
CREATE INDEX ix_policies_property_id ON policies (property_id);
CREATE INDEX ix_staff_aliases_staff_id ON staff_aliases (staff_id);
CREATE INDEX ix_staff_properties_property_id ON staff_properties (property_id);
CREATE INDEX ix_work_orders_property_id_unit ON work_orders (property_id, unit);
CREATE INDEX ix_work_orders_vendor ON work_orders (vendor);
CREATE INDEX ix_contacts_person_id ON contacts (person_id);
CREATE INDEX ix_matters_due_at ON matters (due_at);
CREATE INDEX ix_matters_first_reply_at ON matters (first_reply_at);
CREATE INDEX ix_matters_opened_at ON matters (opened_at);
CREATE INDEX ix_matters_property_id_key ON matters (property_id, "key");
CREATE INDEX ix_matters_property_id_state ON matters (property_id, state);
CREATE INDEX ix_matters_state_owner_id ON matters (state, owner_id);
CREATE INDEX ix_matters_state_urgency_due_at ON matters (state, urgency, due_at);
CREATE INDEX ix_messages_mail_id ON messages (mail_id);
CREATE INDEX ix_messages_matter_id ON messages (matter_id);
CREATE INDEX ix_messages_needs_look_property_id ON messages (needs_look, property_id);
CREATE INDEX ix_messages_person_id ON messages (person_id);
CREATE INDEX ix_messages_sender ON messages (sender);
CREATE INDEX ix_messages_staff_id ON messages (staff_id);
CREATE INDEX ix_outbox_held_by_at ON outbox (held_by, at);
CREATE INDEX ix_outbox_mail_id ON outbox (mail_id);
CREATE INDEX ix_outbox_matter_id ON outbox (matter_id);
CREATE INDEX ix_outbox_needs_look_property_id ON outbox (needs_look, property_id);
CREATE INDEX ix_outbox_person_id ON outbox (person_id);
CREATE INDEX ix_outbox_provider_id ON outbox (provider_id);
CREATE INDEX ix_outbox_replies_to_id ON outbox (replies_to_id);
CREATE INDEX ix_outbox_state_channel_due_at ON outbox (state, channel, due_at);
CREATE INDEX ix_outbox_thread ON outbox (thread);
CREATE INDEX ix_outbox_to_at ON outbox ("to", at);
CREATE INDEX ix_policy_versions_matter_id ON policy_versions (matter_id);
CREATE INDEX ix_policy_versions_policy_id ON policy_versions (policy_id);
CREATE INDEX ix_policy_versions_property_id_key ON policy_versions (property_id, "key");
CREATE INDEX ix_policy_versions_property_id_standing ON policy_versions (property_id, standing);
CREATE INDEX ix_policy_wordings_person_id ON policy_wordings (person_id);
CREATE INDEX ix_policy_wordings_property_id ON policy_wordings (property_id);
CREATE INDEX ix_askers_matter_id ON askers (matter_id);
CREATE INDEX ix_askers_person_id ON askers (person_id);
CREATE INDEX ix_askers_promise_at ON askers (promise_at);
CREATE INDEX ix_attachments_message_id ON attachments (message_id);
CREATE INDEX ix_matter_events_event_at ON matter_events (event, at);
CREATE INDEX ix_matter_events_matter_id ON matter_events (matter_id);
CREATE INDEX ix_questions_at ON questions (at);
CREATE INDEX ix_questions_message_id ON questions (message_id);
CREATE INDEX ix_questions_property_id_at ON questions (property_id, at);
COMMIT;
