-- The concepts of `focus` that may have an active description in which each typed word starts a word.
-- The word index lacks semantic tags, definitions and inactive concepts, so it cannot rule those out.
create or replace function _ecl_candidates(release integer, focus int4multirange, typed text)
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off as $$
declare
    loaded record;
    query tsquery;
begin
    if _size(focus) <= 1000 then  -- Reading their descriptions is quicker.
        return focus;
    end if;
    select r.active_ids, r.ids_with_definition, ' ' || normalise(array_to_string(r.semantic_tags, ' ')) as tags
    into loaded
    from stored_release r
    where r.id = release;
    query := (
        select string_agg(distinct format('%L:*', word), '&')
        from unnest(_words(normalise(_checked_length(typed)))) as word
        where strpos(loaded.tags, ' ' || word) = 0
    );
    if query is null then
        return focus;
    end if;
    return focus - loaded.active_ids + focus * loaded.ids_with_definition + _set(array(
        select t.concept_id from stored_term t
        where t.release_id = release and t.words @@ query and t.concept_id <@ focus
    ));
end
$$;
