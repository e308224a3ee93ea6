-- The terms that a phrase is compared with: those of its nearest vectors, best first.
-- Each search is dearer than the last. Once one has come close, anything closer would be among its neighbours.
create or replace function _termvec_near(model stored_model, phrase _termvec_phrase_row, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
declare
    most constant integer := 32;
    glance constant integer := 20;
    close_enough constant double precision := 0.8;
    point halfvec := phrase.embedding;
    near _candidate_row[] := '{}';
    namesakes integer[];
begin
    if (l2_norm(point) > 0) is not true then
        return near;
    end if;
    if allowed is null then
        near := _termvec_best_first(array(select h from _scan_index(model, point, null, glance, glance) h), most);
        if near[1].score >= close_enough then
            return near;
        end if;
    end if;

    -- A rare word's vector lies far from all others, where no walk through the index may come.
    namesakes := _termvec_namesakes(model, phrase.words, allowed);
    if namesakes <> '{}' then
        near := _termvec_best_first(near || array(
            select h from _scan_exactly(model, point, null, namesakes, most, 'cosine') h
            where allowed is null or h.concept_id <@ allowed), most);
        if allowed is null and near[1].score >= close_enough then
            return near;
        end if;
    end if;

    return _termvec_best_first(near || array(
        select (n.concept_id, n.term_id, n.score, null, null, null)::_candidate_row
        from _nearest_terms(model, point, allowed, most, 1, 'cosine') n), most);
end
$$;
