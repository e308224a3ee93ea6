-- A reading in words, for `explain_phrase`.
create or replace function _termvec_describe(reading _termvec_phrase_row)
returns table (topic text, detail text)
language plpgsql immutable parallel safe rows 3 as $$
begin
    return query
    select 'read as', coalesce(string_agg(
        case when reading.negated[w.ordinality] then '¬' else '' end || w.word
        || case when w.stands_for is not null then format(' (%s?)', array_to_string(w.stands_for, '? '))
                when not w.is_known then ' (unknown)'
                else '' end,
        ' ' order by w.ordinality), 'nothing')
    from unnest(reading.words) with ordinality w;

    return query
    select mark.key, (select string_agg(value, ', ') from jsonb_array_elements_text(mark.value))
    from jsonb_each(reading.marks) as mark;
end
$$;
