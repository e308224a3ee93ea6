-- The guards: each way in which a term does not say what the phrase says.
create or replace function _termvec_flags(phrase _termvec_phrase_row, term _termvec_evidence_row)
returns text[]
language plpgsql immutable parallel safe as $$
declare
    flags text[] := '{}';
    kind text;
    said jsonb;
    named jsonb;
begin
    if phrase.marks <> term.marks or (term.alignment).is_opposed then
        foreach kind in array '{negation,doubt,history,family,side,number,direction,qualifier,composite}'::text[] loop
            said := coalesce(phrase.marks -> kind, '[]');
            named := coalesce(term.marks -> kind, '[]');
            if (case kind
                when 'negation' then said <> named or (term.alignment).is_opposed
                when 'number' then said <> named  -- In order: type 2 stage 3 is not type 3 stage 2.
                when 'direction' then said <> '[]' and named <> '[]' and not (said <@ named and said @> named)
                when 'composite' then not said <@ named
                else not (said <@ named and said @> named)
            end) then
                flags := flags || kind;
            end if;
        end loop;
    end if;
    for place in 1 .. cardinality(phrase.words) loop
        if _termvec_is_unexplained(phrase.words[place], place, term) then
            flags := flags || 'unexplained_words'::text;
            exit;
        end if;
    end loop;
    if (term.alignment).term_words_left > 0 then
        flags := flags || 'more_specific'::text;
    end if;
    if term.is_loose then
        flags := flags || 'loose_synonym'::text;
    end if;
    return flags;
end
$$;
