-- Reads tokens by `cues`, which gives for a wording of up to four tokens:
--   word         what it is read as; none for a filler
--   kind, value  the mark that it leaves
--   reach        how many of the words after it, in its clause, are negated
create or replace function _termvec_read(tokens text[], cues jsonb)
returns _termvec_reading_row
language plpgsql immutable parallel safe as $$
declare
    words text[] := '{}';
    emphases real[] := '{}';
    negated boolean[] := '{}';
    marks jsonb := '{}';
    place integer := 1;
    reach integer := 0;
    is_aside boolean := false;
    word text collate "C";
    cue jsonb;
    span integer;
begin
    while place <= cardinality(tokens) loop
        word := tokens[place];
        span := 1;
        cue := cues -> word;
        if cues ? (word || ' ' || tokens[place + 1]) then  -- The start of a longer wording is a key too.
            for longer in 2 .. least(4, cardinality(tokens) - place + 1) loop
                if cues -> array_to_string(tokens[place : place + longer - 1], ' ') <> '{}' then
                    cue := cues -> array_to_string(tokens[place : place + longer - 1], ' ');
                    span := longer;
                end if;
            end loop;
        end if;
        place := place + span;

        if cue is not null then
            word := cue ->> 'word';
        elsif word = ',' then
            reach := 0;
            continue;
        elsif word ~ '^([a-z]|[0-9.,]+|[-+<>=%/^])$' then
            cue := jsonb_build_object('kind', 'number', 'value', word);
        elsif word ^@ any ('{hyper,macro}') then
            cue := '{"kind": "direction", "value": "more"}';
        elsif word ^@ any ('{hypo,micro}') then
            cue := '{"kind": "direction", "value": "less"}';
        end if;

        if word is not null then
            words := words || word;
            negated := negated || (reach > 0 and not coalesce(cue ? 'reach', false));
            emphases := emphases || case when reach > 0 and is_aside then 0.3 else 1 end::real;
            reach := greatest(reach - 1, 0);
        end if;
        if cue ? 'kind' then
            marks[cue ->> 'kind'] := coalesce(marks -> (cue ->> 'kind'), '[]') || (cue -> 'value');
        end if;
        if cue ? 'reach' then
            reach := cue -> 'reach';
            -- In "ulcer without bleeding" the bleeding is an aside; in "no bleeding" it is the subject.
            is_aside := reach > 1 and cardinality(words) > (word is not null)::integer;
        end if;
    end loop;
    return (words, emphases, negated, marks);
end
$$;
