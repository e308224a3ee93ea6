-- The phrase's tokens with its abbreviations written out: once for each meaning, likeliest first.
-- A site's own abbreviation overrules the built-in or learned one.
create or replace function _termvec_expansions(model stored_model, phrase text)
returns _termvec_expansion_row[]
language plpgsql stable parallel safe as $$
declare
    most_readings constant integer := 6;
    tokens text[] := _termvec_tokens(phrase);
    readings text[] := array[' ' || array_to_string(tokens, '  ') || ' '];  -- Each word has its own spaces.
    expanded text[] := '{}';
    is_sure boolean := true;
    short record;
    expansions _termvec_expansion_row[] := '{}';
begin
    for short in
        select distinct on (length(a.wording), a.wording) a.*, ' ' || replace(a.wording, ' ', '  ') || ' ' as spaced
        from (
            select s.wording, s.meanings,
                   case when _termvec_is_ordinary(model, s.wording) then s.capitals end as capitals,
                   true as is_sure, '{}'::text[] as literal_in, true as is_own
            from site_abbreviation s
            where s.first_word = any (tokens)
              and s.terminology = (select r.terminology from stored_release r where r.id = model.release_id)
            union all
            select b.wording, b.meanings, b.capitals, b.is_sure, b.literal_in, false
            from termvec_abbreviation b
            where b.release_id = model.release_id and b.model_id = model.id and b.first_word = any (tokens)
        ) as a
        order by length(a.wording) desc, a.wording, a.is_own desc
    loop
        continue when strpos(readings[1], short.spaced) = 0;
        -- Capitals say nothing in a phrase that is all capitals.
        continue when short.capitals is not null
            and (strpos(phrase, short.capitals) = 0 or (cardinality(tokens) > 1 and phrase = upper(phrase)));
        continue when short.literal_in && array(
            select tokens[i] || ' ' || tokens[i + 1] from generate_subscripts(tokens, 1) as i);
        -- Tabs keep a meaning's own words from being taken for abbreviations.
        readings := array(
            select replace(reading, short.spaced, E'\t' || array_to_string(_termvec_tokens(meaning), E'\t') || E'\t')
            from unnest(readings) with ordinality as r (reading, earlier),
                 unnest(short.meanings) with ordinality as m (meaning, later)
            order by earlier + later, earlier
            limit most_readings);
        expanded := expanded || short.wording;
        is_sure := is_sure and short.is_sure;
    end loop;

    for i in 1 .. cardinality(readings) loop
        expansions := expansions || (
            array_remove(string_to_array(replace(readings[i], E'\t', ' '), ' '), ''), expanded, is_sure
        )::_termvec_expansion_row;
    end loop;
    return expansions;
end
$$;
