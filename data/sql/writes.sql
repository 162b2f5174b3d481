-- Every write is a row (kind, JSON) inserted into this view. Any number of writes, from any number
-- of commands, then make one statement: one trip to the database thread and one sync of the disk,
-- applied whole or not at all. These objects are temporary, and no part of the stored schema.

CREATE TEMP VIEW writes (kind, row) AS SELECT NULL, NULL;

CREATE TEMP TRIGGER add_entry INSTEAD OF INSERT ON writes WHEN NEW.kind = 'add entry' BEGIN
    INSERT INTO history VALUES (
        json_extract(NEW.row, '$.id'),
        json_extract(NEW.row, '$.campaign'),
        json_extract(NEW.row, '$.character'),
        json_extract(NEW.row, '$.once'),
        json_extract(NEW.row, '$.batch'),
        json_extract(NEW.row, '$.previous'),
        json_extract(NEW.row, '$.at'),
        json_extract(NEW.row, '$.actor'),
        json_extract(NEW.row, '$.subject'),
        ifnull(json_extract(NEW.row, '$.secret'), 0),
        ifnull(json_extract(NEW.row, '$.points'), 0),
        ifnull(json_extract(NEW.row, '$.maximum'), 0),
        json_extract(NEW.row, '$.condition'),
        json_extract(NEW.row, '$.event'),
        json_extract(NEW.row, '$.replaced')
    );
END;

CREATE TEMP TRIGGER put_character INSTEAD OF INSERT ON writes WHEN NEW.kind = 'put character' BEGIN
    INSERT INTO characters
    VALUES (json_extract(NEW.row, '$.id'), json_extract(NEW.row, '$.campaign'), NEW.row)
    ON CONFLICT (id) DO UPDATE SET record = excluded.record;
END;

-- The same two writes for one caster, as plain columns.
CREATE TEMP VIEW deeds AS SELECT *, NULL AS record FROM history;

CREATE TEMP TRIGGER add_deed INSTEAD OF INSERT ON deeds BEGIN
    INSERT INTO history VALUES (
        NEW.id, NEW.campaign, NEW.character, NEW.once, NEW.batch, NEW.previous, NEW.at, NEW.actor,
        NEW.subject, NEW.secret, NEW.points, NEW.maximum, NEW.condition, NEW.event, NEW.replaced
    );
    INSERT INTO characters VALUES (NEW.character, NEW.campaign, NEW.record)
    ON CONFLICT (id) DO UPDATE SET record = excluded.record;
END;

-- SQLite sets up every trigger of a view for each statement, so the rarer kinds have their own.
CREATE TEMP VIEW others (kind, row) AS SELECT NULL, NULL;

CREATE TEMP TRIGGER other INSTEAD OF INSERT ON writes
WHEN NEW.kind NOT IN ('add entry', 'put character') BEGIN
    INSERT INTO others VALUES (NEW.kind, NEW.row);
END;

CREATE TEMP TRIGGER drop_character INSTEAD OF INSERT ON others WHEN NEW.kind = 'drop character' BEGIN
    -- Its history is all that marks these prompts as answered.
    DELETE FROM prompts WHERE campaign = (SELECT campaign FROM characters WHERE id = NEW.row)
        AND (SELECT character FROM history WHERE once = prompts.once) = NEW.row;
    DELETE FROM history WHERE campaign = (SELECT campaign FROM characters WHERE id = NEW.row)
        AND character = NEW.row;
    DELETE FROM characters WHERE id = NEW.row;
END;

CREATE TEMP TRIGGER put_campaign INSTEAD OF INSERT ON others WHEN NEW.kind = 'put campaign' BEGIN
    INSERT INTO campaigns
    VALUES (json_extract(NEW.row, '$.id'), json_extract(NEW.row, '$.server'), NEW.row)
    ON CONFLICT (id) DO UPDATE SET server = excluded.server, record = excluded.record;
END;

CREATE TEMP TRIGGER put_spells INSTEAD OF INSERT ON others WHEN NEW.kind = 'put spells' BEGIN
    REPLACE INTO spells
    VALUES (json_extract(NEW.row, '$.campaign'), json_extract(NEW.row, '$.spells'));
END;

CREATE TEMP TRIGGER add_prompt INSTEAD OF INSERT ON others WHEN NEW.kind = 'add prompt' BEGIN
    INSERT INTO prompts VALUES (
        json_extract(NEW.row, '$.id'),
        json_extract(NEW.row, '$.campaign'),
        json_extract(NEW.row, '$.user'),
        json_extract(NEW.row, '$.once'),
        json_extract(NEW.row, '$.at'),
        json_extract(NEW.row, '$.question')
    );
END;

CREATE TEMP TRIGGER expire_prompts INSTEAD OF INSERT ON others WHEN NEW.kind = 'expire prompts' BEGIN
    DELETE FROM prompts WHERE at < NEW.row;
END;

-- A mention typed into a name, a target or a reason holds the id too.
CREATE TEMP VIEW forgettings (campaign, user, alias) AS SELECT NULL, NULL, NULL;

CREATE TEMP TRIGGER forget_user INSTEAD OF INSERT ON others WHEN NEW.kind = 'forget user' BEGIN
    INSERT INTO forgettings VALUES (
        json_extract(NEW.row, '$.campaign'),
        json_extract(NEW.row, '$.user'),
        json_extract(NEW.row, '$.alias')
    );
END;

CREATE TEMP TRIGGER forget INSTEAD OF INSERT ON forgettings BEGIN
    UPDATE history SET
        actor = nullif(actor, NEW.user),
        subject = nullif(subject, NEW.user),
        event = unmention(event, NEW.user, NEW.alias),
        replaced = unmention(replaced, NEW.user, NEW.alias)
    WHERE campaign = NEW.campaign
        AND (NEW.user IN (actor, subject) OR instr(event || ifnull(replaced, ''), NEW.user));
    UPDATE characters SET record = unmention(record, NEW.user, NEW.alias)
    WHERE campaign = NEW.campaign AND instr(record, NEW.user);
    UPDATE spells SET record = unmention(record, NEW.user, NEW.alias) WHERE campaign = NEW.campaign;
    UPDATE campaigns SET record = unmention(record, NEW.user, NEW.alias) WHERE id = NEW.campaign;
    DELETE FROM prompts
    WHERE campaign = NEW.campaign AND (user = NEW.user OR instr(question, NEW.user));
END;

-- A little at a time, so that other servers' commands get their turn.
CREATE TEMP TRIGGER sweep INSTEAD OF INSERT ON others WHEN NEW.kind = 'sweep' BEGIN
    DELETE FROM history WHERE id IN (SELECT id FROM history WHERE campaign = NEW.row LIMIT 500);
    DELETE FROM characters
    WHERE id IN (SELECT id FROM characters WHERE campaign = NEW.row LIMIT 50);
    DELETE FROM spells WHERE campaign = NEW.row;
    DELETE FROM prompts WHERE campaign = NEW.row;
    DELETE FROM campaigns WHERE id = NEW.row
        AND NOT EXISTS (SELECT 1 FROM history WHERE campaign = NEW.row)
        AND NOT EXISTS (SELECT 1 FROM characters WHERE campaign = NEW.row);
END;

CREATE TEMP TRIGGER put_server INSTEAD OF INSERT ON others WHEN NEW.kind = 'put server' BEGIN
    REPLACE INTO servers VALUES (
        json_extract(NEW.row, '$.id'),
        json_extract(NEW.row, '$.application'),
        json_extract(NEW.row, '$.left_at')
    );
END;

CREATE TEMP TRIGGER drop_server INSTEAD OF INSERT ON others WHEN NEW.kind = 'drop server' BEGIN
    UPDATE campaigns SET server = NULL WHERE server = NEW.row;
    DELETE FROM servers WHERE id = NEW.row;
END;

CREATE TEMP TRIGGER put_note INSTEAD OF INSERT ON others WHEN NEW.kind = 'put note' BEGIN
    REPLACE INTO notes VALUES (json_extract(NEW.row, '$.name'), json_extract(NEW.row, '$.value'));
END;
